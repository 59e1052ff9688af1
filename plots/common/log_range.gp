
# ---- see(v) gathers what a logarithmic axis has to show
forget_seen = 'least = 1e300; most = 0; saw_zero = 0; saw_nonfinite = 0'
see(v) = !finite(v) ? (saw_nonfinite = 1) : v <= 0 ? (saw_zero = 1) : \
         (least = lesser(least, v), most = greater(most, v))
eval forget_seen
