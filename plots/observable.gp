# Columns: h error order floor error_low error_high value value_low value_high
load 'common/style.gp'
load 'common/results.gp'
load 'common/measure.gp'
load 'common/log_range.gp'

# ---- Above, the observable against the time step. Below, its error and the fitted order. Bars are 95% intervals.
array names[5] = ['mean sq. displacement', 'radius of gyration', 'contacts per particle', 'kinetic energy', 'observable']
first_with(name) = (found = 0, sum [k = 1:results] (found == 0 && has_metric(k, name) ? (found = k) : 0), found)
value_name = names[first_with('quantity') > 0 ? 1 + int(metric(first_with('quantity'), 'quantity')) : 5]
exact = first_with('exact') > 0 ? metric(first_with('exact'), 'exact') : NaN
selves = sum [k = 1:results] (share(k, 'self_convergence') > 0)
sizes = sum [k = 1:results] (share(k, 'absolute_differences') > 0)
difference_name = sizes == results ? '|difference from {/:Italic h}/2|' : 'difference from {/:Italic h}/2'
error_name = selves == 0 ? 'error' : selves == results ? difference_name : 'error, or difference (self)'

# ---- Gather the ranges. The fit is drawn through the mean logarithms of the rungs that it used.
array fitted[results]
array mean_log_h[results]
array mean_log_y[results]
array finest[results]
array coarsest[results]
do for [k = 1:results] { fitted[k] = 0; mean_log_h[k] = 0; mean_log_y[k] = 0; finest[k] = 1e300; coarsest[k] = 0 }
h_least = 1e300; h_most = 0; low = 1e300; high = -1e300; saw_floor = 0; saw_bars = 0
see_value(v) = finite(v) ? (low = lesser(low, v), high = greater(high, v)) : 0
see_error(v) = finite(v) && v > 0 ? see(v) : 0
is_fitted(k, h) = has_metric(k, 'asymptotic_from') ? h <= 1.001 * metric(k, 'asymptotic_from') : 1
fit_rung(k, h, y) = (fitted[k] = fitted[k] + 1, \
    mean_log_h[k] = mean_log_h[k] + (log(h) - mean_log_h[k]) / fitted[k], \
    mean_log_y[k] = mean_log_y[k] + (log(y) - mean_log_y[k]) / fitted[k], \
    finest[k] = lesser(finest[k], h), coarsest[k] = greater(coarsest[k], h))
see_rung(k, h, y, left_out) = (h_least = lesser(h_least, h), h_most = greater(h_most, h), finite(y) ? see(y) : 0, \
    saw_floor = saw_floor || (left_out && finite(y)), saw_bars = saw_bars || finite(cell('value_low')), \
    see_error(cell('error_high')), left_out ? 0 : see_error(cell('error_low')), \
    see_value(cell('value')), see_value(cell('value_low')), see_value(cell('value_high')), \
    !left_out && is_fitted(k, h) && finite(y) && y > 0 ? fit_rung(k, h, y) : 0)
stats data using (see_rung(result_of_row($0), column('h'), cell('error'), column('floor') > 0), 0) nooutput
unused = see_value(exact)
if (low > high) { low = 0; high = 1 }
has_fit(k) = has_metric(k, 'order') && fitted[k] >= 2

# ---- The key
printed(k, name) = with_minus(sprintf('%.2f', abs(metric(k, name)) < 0.005 ? 0. : metric(k, name)))
interval(k) = has_metric(k, 'order_low') && has_metric(k, 'order_high') ? \
              ' ['.printed(k, 'order_low').', '.printed(k, 'order_high').']' : ''
finding(k) = has_metric(k, 'order') ? ': order '.(share(k, 'absolute_differences') > 0 ? '≥ ' : '').printed(k, 'order').interval(k) : \
             outcome[k] eq '' ? '' : ': '.(outcome[k] eq 'exact' ? 'no change with {/:Italic h}' : outcome[k])
height = 1.55 * height
note = !saw_bars ? '' : 'mean of '.seeds_note.', 95% intervals'.(sizes > 0 && sizes < results ? '; ≥: of |differences|' : '')
unused = sum [k = 1:results] add_named_entry(result_name(k), finding(k))
exact_entry = finite(exact) ? add_entry('exact value') : 1
floor_entry = saw_floor ? add_entry(saw_bars ? 'not clear of the noise' : 'at the rounding floor, not fitted') : 1
top = (key_in_columns(2), from_top(key_depth(key_rows)))
base = bottom / height
split = base + 0.5 * (top - base)
gap = 0.07 / height
panel = (split - gap - base) * height

# Results lie side by side, so that their bars do not cover each other.
step(k) = column('h') * (saw_bars ? (h_most / h_least)**(0.014 * (k - (results + 1) / 2.)) : 1)
of(k, v) = result_of_row(0) == k && finite(v) ? v : NaN
shown(k, v) = finite(of(k, v)) ? place(v) : NaN
fit_at(k, h) = has_fit(k) && (h >= finest[k] || (saw_bars && finite(cell('error')))) && h <= coarsest[k] ? \
               of(k, exp(mean_log_y[k] + metric(k, 'order') * (log(h) - mean_log_h[k]))) : NaN
most_tics = 6
set errorbars 0.5
set pointintervalbox 0
do for [format in formats] {
    eval open(format)
    set multiplot
    eval heading
    set margins at screen from_left(left), at screen 1 - from_left(right), at screen split + gap, at screen top
    eval step_axis(h_least, h_most, width - left - right)
    eval without_labels('x')
    unset xlabel
    eval linear_axis('y', low - 0.08 * (high - low), high + 0.08 * (high - low), panel)
    set ylabel axis_title('y', value_name)
    if (finite(exact)) { set arrow 1 from graph 0, first exact to graph 1, first exact nohead linecolor rgb ink linewidth 0.7 dashtype (3, 3) }
    plot for [k = 1:results * saw_bars] data using (step(k)):(of(k, cell('value'))):(cell('value_low')):(cell('value_high')) \
             with yerrorbars linetype style_of(k) linewidth 0.7 dashtype solid pointsize 0 notitle, \
         for [k = 1:results] data using (step(k)):(of(k, cell('value'))) with points linetype style_of(k) notitle, \
         for [k = 1:results] keyentry with linespoints linetype style_of(k) linewidth 1 \
             title entry[k] at screen entry_x(k), entry_y(k), \
         for [k = 1:finite(exact)] keyentry with lines linecolor rgb ink linewidth 0.7 dashtype (3, 3) \
             title entry[exact_entry] at screen entry_x(exact_entry), entry_y(exact_entry), \
         for [k = 1:saw_floor] keyentry with points linecolor rgb ink pointtype 2 pointsize 1 linewidth 0.7 \
             title entry[floor_entry] at screen entry_x(floor_entry), entry_y(floor_entry)
    unset label
    unset arrow
    set margins at screen from_left(left), at screen 1 - from_left(right), at screen base, at screen split - gap
load 'common/log_axis.gp'
load 'common/rung_axis.gp'
    set ylabel error_name
    # A bar that includes 0 runs down to the axis.
    foot(v) = v > 10.**lowest ? v : saw_zero ? zero_row : 10.**lowest
    plot for [k = 1:results * saw_bars] data using (step(k)):(shown(k, cell('error'))): \
             (foot(cell('error_low'))):(place(cell('error_high'))) \
             with yerrorbars linetype style_of(k) linewidth 0.7 dashtype solid pointsize 0 notitle, \
         for [k = 1:results] data using (step(k)):(fit_at(k, column('h'))) \
             with lines linetype style_of(k) linewidth 1 notitle, \
         for [k = 1:results] data using (step(k)):(shown(k, cell('error'))) with points linetype style_of(k) notitle, \
         for [k = 1:results] data using (step(k)):(column('floor') > 0 ? shown(k, cell('error')) : NaN) \
             with points linecolor rgb ink pointtype 2 pointsize 1 linewidth 0.7 notitle
    unset label
    unset multiplot
}
unset output
