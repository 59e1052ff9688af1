# Columns: time value limit
load 'common/style.gp'

# ---- Change of velocity that the forces do not explain
set ylabel 'unexplained change of velocity'
load 'common/log_history.gp'
