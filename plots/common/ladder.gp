load 'common/results.gp'
load 'common/log_range.gp'

# ---- Gather the ladders. The fit is a line through the mean logarithms of the rungs that it used.
array fitted[results]
array mean_log_h[results]
array mean_log_y[results]
array finest[results]
array coarsest[results]
do for [k = 1:results] {
    fitted[k] = 0; mean_log_h[k] = 0; mean_log_y[k] = 0; finest[k] = 1e300; coarsest[k] = 0
}
h_least = 1e300
h_most = 0
saw_floor = 0
fit_rung(k, h, y) = (fitted[k] = fitted[k] + 1, \
    mean_log_h[k] = mean_log_h[k] + (log(h) - mean_log_h[k]) / fitted[k], \
    mean_log_y[k] = mean_log_y[k] + (log(y) - mean_log_y[k]) / fitted[k], \
    finest[k] = lesser(finest[k], h), coarsest[k] = greater(coarsest[k], h))
is_asymptotic(k, h) = has_metric(k, 'asymptotic_from') ? h <= 1.001 * metric(k, 'asymptotic_from') : 1
see_rung(k, h, y, at_floor) = (see(y), h_least = lesser(h_least, h), h_most = greater(h_most, h), \
    saw_floor = saw_floor || at_floor, \
    !at_floor && is_asymptotic(k, h) && finite(y) && y > 0 ? fit_rung(k, h, y) : 0)
stats data using (see_rung(result_of_row($0), column('h'), cell(quantity), column('floor') > 0), 0) nooutput
# A figure of many runs names the two columns of their extremes.
if (!exists('extremes')) { extremes = quantity.' '.quantity }
stats data using (see(cell(word(extremes, 1))), see(cell(word(extremes, 2))), 0) nooutput
has_fit(k) = has_metric(k, 'order') && fitted[k] >= 2
fit_line(k, h) = exp(mean_log_y[k] + metric(k, 'order') * (log(h) - mean_log_h[k]))

# ---- A triangle with the expected slope, below the rungs near it
slope = 1.
has_guide = 0
do for [k = 1:results] {
    if (has_metric(k, 'expected_order')) { slope = metric(k, 'expected_order') }
    has_guide = has_guide || has_fit(k)
}
if (has_guide && slope > 0 && h_most >= 2 * h_least) {
    h_left = h_least**0.4 * h_most**0.6
    h_right = h_least**0.15 * h_most**0.85
    y_left = 1e300
    clear_of(h, y) = finite(y) && y > 0 && h > h_left / 2.1 && h < h_right * 2.1 ? \
                     (y_left = lesser(y_left, y * (h_left / h)**slope)) : 0
    stats data using (clear_of(column('h'), cell(word(extremes, 1))), 0) nooutput
    if (y_left < 1e300) {
        y_left = y_left / greater(1.6, (most / least)**0.08)
        least = lesser(least, y_left / greater(1.5, (most / least)**0.1))
        eval slope_triangle(h_left, y_left, h_right, slope)
    }
}
most_tics = 7
load 'common/log_axis.gp'

load 'common/rung_axis.gp'

# An outcome other than 'converging' needs the room of the third decimal.
unsigned_zero(value) = abs(value) < 0.005 ? 0. : value
printed(k, name) = gprintf(outcome[k] eq 'converging' ? '%.3f' : '%.2f', unsigned_zero(metric(k, name)))
interval(k) = has_metric(k, 'order_low') && has_metric(k, 'order_high') ? \
              ' ['.printed(k, 'order_low').', '.printed(k, 'order_high').']' : ''
order_text(k) = has_metric(k, 'order') ? 'order '.printed(k, 'order').interval(k) : ''
outcome_text(k) = outcome[k] eq 'converging' ? '' : outcome[k]
finding(k) = order_text(k).(outcome_text(k) ne '' && order_text(k) ne '' ? ', ' : '').outcome_text(k)
# A finding that would run off the figure gets a row of its own in the key.
one_line(k) = result_name(k).(finding(k) eq '' ? '' : ': '.finding(k))
wraps(k) = sample_width + label_width(one_line(k)) > key_room
array name_entry[results]
do for [k = 1:results] {
    name_entry[k] = add_entry(wraps(k) ? result_name(k).':' : one_line(k))
    if (wraps(k)) { unused = add_entry(finding(k)) }
}
if (saw_floor) { unused = add_entry('at the rounding floor, not fitted') }
fitted_value(k, h) = result_of_row(0) == k && has_fit(k) && h >= finest[k] && h <= coarsest[k] ? \
    fit_line(k, h) : NaN
rung_value(k) = result_of_row(0) == k ? place(cell(quantity)) : NaN

note = (sum [k = 1:results] (interval(k) ne '')) == 0 ? '' : 'fitted order [95% interval]'
if (note_depth(0) > 0) { note = 'order [95% interval]' }
eval below_key(key_in_columns(1))
eval heading
do for [format in formats] {
    eval open(format)
    plot for [k = 1:results] data using (column('h')):(fitted_value(k, column('h'))) \
             with lines linetype style_of(k) linewidth 1 notitle, \
         for [k = 1:results] data using (column('h')):(rung_value(k)) \
             with points linetype style_of(k) notitle, \
         for [k = 1:results] data using (column('h')):(column('floor') > 0 ? rung_value(k) : NaN) \
             with points linecolor rgb ink pointtype 2 pointsize 1 linewidth 0.7 notitle, \
         for [k = 1:results] keyentry with linespoints linetype style_of(k) linewidth 1 \
             title entry[name_entry[k]] at screen entry_x(name_entry[k]), entry_y(name_entry[k]), \
         for [k = 1:results] keyentry with lines linecolor rgb 'white' \
             title (wraps(k) ? entry[name_entry[k] + 1] : '') at screen entry_x(1), entry_y(name_entry[k] + wraps(k)), \
         for [k = 1:saw_floor] keyentry with points linecolor rgb ink pointtype 2 pointsize 1 linewidth 0.7 \
             title entry[entries] at screen entry_x(entries), entry_y(entries)
}
unset output
