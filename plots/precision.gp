# Columns: h double single compensated
load 'common/style.gp'
load 'common/results.gp'
load 'common/log_range.gp'

# ---- Error against the time step, in each precision
array precisions[3] = ['double', 'single', 'compensated']
array names[3] = ['double (reference)', 'single', 'compensated']
h_least = 1e300
h_most = 0
coarsest_error = NaN
see_rung(h) = (h_least = lesser(h_least, h), coarsest_error = h > h_most ? cell('double') : coarsest_error, \
               h_most = greater(h_most, h), sum [k = 1:3] see(cell(precisions[k])))
stats data using (see_rung(column('h')), 0) nooutput
if (has_metric(1, 'order') && finite(coarsest_error) && coarsest_error > 0 && h_most > 8 * h_least) {
    slope = floor(metric(1, 'order') + 0.5)
    h_left = h_least**0.4 * h_most**0.6
    if (slope > 0) {
        eval slope_triangle(h_left, coarsest_error * (h_left / h_most)**slope / 3, h_least**0.2 * h_most**0.8, slope)
    }
}
most_tics = 7
load 'common/log_axis.gp'
set ylabel 'error'
load 'common/rung_axis.gp'

unused = sum [k = 1:3] add_entry(names[k])
note = verdict[1] eq 'pass' ? '' : verdict[1]
eval below_key(key_in_rows(0))
eval heading
do for [format in formats] {
    eval open(format)
    plot for [k = 1:3] data using (column('h')):(place(cell(precisions[k]))) \
             with linespoints linetype k linewidth 1 title entry[k] at screen entry_x(k), entry_y(k)
}
unset output
