load 'common/style.gp'

# ---- Distance from the twin run, once that is transformed back
set ylabel 'distance from the '.(check eq 'translation' ? 'shifted' : check eq 'tiling' ? 'tiled' : 'twin').' run'
load 'common/log_history.gp'
