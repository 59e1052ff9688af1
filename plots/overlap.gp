# Columns: h overlap order floor
load 'common/style.gp'

# ---- The largest overlap against the time step
quantity = 'overlap'
of_rods = exists('metric1_of_rods') ? metric1_of_rods > 0 : 0
set ylabel (of_rods ? 'largest error of a rigid constraint' : 'largest overlap')
load 'common/ladder.gp'
