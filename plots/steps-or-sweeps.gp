# Columns: sweeps h all_sweeps error seconds evaluations
load 'common/style.gp'
load 'common/results.gp'
load 'common/log_range.gp'

# ---- Above: the error when a run's sweeps are fixed, and shared out over fewer steps. A curve per total.
curves = 3
apart = 8.      # the ratio of two curves' totals
most_sweeps = 1.
stats data using (cell('sweeps') == 1 && cell('all_sweeps') > most_sweeps ? \
                  (most_sweeps = cell('all_sweeps')) : 0, 0) nooutput
counts = 2      # of sweeps per step: 1, 2, 4, ...
stats data using (cell('sweeps') >= 2**counts ? (counts = counts + 1) : 0, 0) nooutput
total(curve) = most_sweeps / apart**(curves - curve)
array errors[curves * counts]
do for [i = 1:|errors|] { errors[i] = NaN }
do for [curve = 1:curves] {
    do for [n = 1:counts] {
        stats data using (cell('all_sweeps') == total(curve) && cell('sweeps') == 2**(n - 1) && finite(cell('error')) ? \
                          (errors[(curve - 1) * counts + n] = cell('error')) : 0, 0) nooutput
    }
}
or_nan(v) = finite(v) ? place(v) : NaN

# ---- Below: what the tight error costs, over its cost with one sweep
array costs[2] = ['count', 'time']
array cost_names[2] = ['evaluations', 'CPU time']
cost_metric(cost, n) = sprintf('%s_with_%d', costs[cost], 2**(n - 1))
relative_cost(cost, n) = n == 1 ? 1. : has_metric(1, cost_metric(cost, n)) ? metric(1, cost_metric(cost, n)) : NaN

eval from_arrays
lower_panel = 1.05
height = height + 0.9 * lower_panel
set lmargin at screen from_left(left)
set rmargin at screen 1 - from_left(right)
set logscale x 2
set xrange [0.8:1.25 * 2**(counts - 1)]
set xtics 1, (counts > 3 * width ? 4 : 2)
unset mxtics
array places[counts]
do for [n = 1:counts] { places[n] = 2.**(n - 1) }
note = (verdict[1] eq 'pass' ? '' : verdict[1].'; ').'curves: sweeps in the whole run'
do for [curve = 1:curves] { unused = add_entry(total(curve) >= 1 ? sprintf('%.0f', total(curve)) : '') }
key_rows = key_in_columns(curves)
do for [format in formats] {
    eval open(format)
    set multiplot
    eval heading
    eval forget_seen
    unused = sum [i = 1:|errors|] (finite(errors[i]) ? see(errors[i]) : 0)
    most_tics = 6
load 'common/log_axis.gp'
    set tmargin at screen from_top(key_depth(key_rows))
    set bmargin at screen (bottom + lower_panel + 0.3) / height
    set ylabel 'error at equal cost'
    unset xlabel
    set format x ''
    plot for [curve = 1:curves] places using 2:(or_nan(errors[(curve - 1) * counts + int($1)])) \
             with linespoints linetype curve linewidth 1 \
             title entry[curve] at screen entry_x(curve), entry_y(curve)
    unset for [tag = 101:102] label tag
    eval forget_seen
    unused = sum [i = 0:2 * counts - 1] \
        (finite(relative_cost(i / counts + 1, i % counts + 1)) ? see(relative_cost(i / counts + 1, i % counts + 1)) : 0)
    most_tics = 4
load 'common/log_axis.gp'
    set tmargin at screen (bottom + lower_panel) / height
    set bmargin at screen bottom / height
    set ylabel 'cost at equal error'
    set xlabel 'sweeps per step' offset 0, 0.4
    set format x '%g'
    set arrow 1 from graph 0, first 1 to graph 1, first 1 nohead linecolor rgb faint linewidth 0.7
    plot for [cost = 1:2] places using 2:(or_nan(relative_cost(cost, int($1)))) \
             with linespoints linetype 3 + cost linewidth 1 \
             title cost_names[cost] at screen entry_x(1) + from_left(1.3 * (cost - 1)), (bottom + lower_panel + 0.11) / height
    unset arrow 1
    unset multiplot
}
unset output
