# Columns: time value limit
load 'common/style.gp'
load 'common/history_samples.gp'

# ---- Energy gained. A loss is negative, so the axis is linear.
least = 0.
most = 0.
saw_nonfinite = 0
see(v) = finite(v) ? (least = lesser(least, v), most = greater(most, v)) : 0
do for [i = 1:|times|] {
    if (in_use(i)) {
        unused = see(values[i]) + see(limits[i])
        saw_nonfinite = saw_nonfinite || !finite(values[i])
    }
}
if (most - least < 1e-280) { least = -1.; most = 1. }
extent = most - least
nonfinite_row = most + 0.2 * extent
place(v) = finite(v) ? v : nonfinite_row
eval linear_axis('y', least - 0.07 * extent, most + 0.07 * extent, inner_height(results) * (saw_nonfinite ? 0.8 : 1))
if (saw_nonfinite) { set yrange [:most + 0.27 * extent]; set ytics add ('NaN' nonfinite_row) }
set ylabel axis_title('y', 'energy gain per mass')
# A ball that touches a boundary has a far higher limit, so each sample gets a dash of its own.
limit_jumps = 1
load 'common/history_plot.gp'
