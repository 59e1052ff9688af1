# Columns: level across support compliance h time exact amplitude error grid_amplitude grid_error grid_distance
load 'common/style.gp'
load 'common/results.gp'
load 'common/log_range.gp'

# ---- From the top: the amplitude, the velocities' error over time, and each level's largest error
sound(v) = finite(v) ? v : NaN
most_of(most, v) = finite(v) ? greater(most, v) : most
most_levels = 8
level_of_row(unused) = finite(cell('level')) ? 1 + int(lesser(abs(cell('level')), most_levels - 1)) : 1

# The levels are named by the first of these that changes.
array knobs[4] = ['across', 'support', 'compliance', 'h']
array knob_names[4] = ['particles along a side', 'support / spacing', 'compliance', 'time step {/:Italic h}']
array knob_prefixes[4] = ['across: ', 'support: ', 'compliance: ', '{/:Italic h} = ']
array settings[4 * most_levels]
array worst[(results + 1) * most_levels]
do for [i = 1:|settings|] { settings[i] = NaN }
array frames[most_levels]
do for [i = 1:|worst|] { worst[i] = 0 }
do for [n = 1:most_levels] { frames[n] = 0 }
grid_curve = results + 1
slot(k, n) = (k - 1) * most_levels + n
levels = 1; last_time = 0; least_amplitude = 1.; most_amplitude = 1.
see_amplitude(v) = (most_amplitude = most_of(most_amplitude, v), least_amplitude = -most_of(-least_amplitude, -v))
see_error(at, v) = (worst[at] = most_of(worst[at], 100 * v))
see_row(k, n) = (levels = greater(levels, n), last_time = most_of(last_time, cell('time')), \
    frames[n] = frames[n] + (k == 1), see_amplitude(cell('exact')), see_amplitude(cell('amplitude')), \
    see_error(slot(k, n), cell('error')), see_error(slot(grid_curve, n), cell('grid_error')), \
    sum [i = 1:4] (settings[slot(i, n)] = cell(knobs[i]), 0))
stats data using (see_row(result_of_row(0), level_of_row(0)), 0) nooutput
last_time = last_time > 0 ? last_time : 1.
knob = 4
changes(i) = abs(settings[slot(i, levels)] - settings[slot(i, 1)]) > 1e-9 * settings[slot(i, 1)]
do for [i = 3:1:-1] { if (changes(i)) { knob = i } }
do for [i = 1:|worst|] { if (worst[i] > 0) { unused = see(worst[i]) } }
largest_error = most > 0 ? most : 1.

at_finest(k, name) = result_of_row(0) == k && level_of_row(0) == levels ? sound(cell(name)) : NaN
at_coarser(n, name) = result_of_row(0) == 1 && level_of_row(0) == n ? sound(cell(name)) : NaN
stride_of(marks) = int(greater(frames[levels] / marks, 1))
finding(k) = has_metric(k, 'order') ? ': order '.gprintf('%.2f', metric(k, 'order')) : ''
note = has_metric(1, 'reynolds') ? 'Re = '.number_text(metric(1, 'reynolds'), 3) : ''
do for [n = 1:most_levels] { set style line 20 + n linetype n linecolor rgb '#707070' linewidth 0.8 }
set style line 12 linecolor rgb ink linewidth 0.7 dashtype solid
set style line 13 linecolor rgb '#CC79A7' linewidth 1.1 dashtype (1.5, 2.5) pointtype 12 pointsize 0.7

panel = 0.38 * height
tick_name(n) = number_text(settings[slot(knob, n)], 3)
level_name(n) = knob_prefixes[knob].tick_name(n)
unused = (sum [k = 1:results] add_entry('PBF, '.result_name(k).finding(k))) + add_entry('exact') + add_entry('MAC grid') + \
         (sum [n = 1:levels - 1] add_entry('PBF, '.level_name(n)))
height = (key_in_rows(0), key_depth(key_rows) + 3.2 * panel + 0.14 + 0.5 + bottom)
panel_margins(low, size) = sprintf('set bmargin at screen %g; set tmargin at screen %g', low / height, (low + size) / height)
set lmargin at screen from_left(left)
set rmargin at screen 1 - from_left(right)
do for [format in formats] {
    eval open(format)
    set multiplot
    eval heading
    set datafile separator comma
    set datafile columnheaders
    eval panel_margins(bottom + 2 * panel + 0.64, 1.2 * panel)
    time_axis = linear_axis('x', 0, last_time, inner_width(0))
    eval without_labels('x')
    unset xlabel
    span = greater(most_amplitude - least_amplitude, 0.01)
    eval linear_axis('y', least_amplitude - 0.06 * span, most_amplitude + 0.06 * span, 1.2 * panel)
    set label 106 axis_title('y', 'amplitude') @beside_axis
    plot for [n = 1:levels - 1] data using (column('time')):(at_coarser(n, 'amplitude')) with lines linestyle 20 + n \
             title entry[results + 2 + n] at screen entry_x(results + 2 + n), entry_y(results + 2 + n), \
         for [k = 1:results] data using (column('time')):(at_finest(k, 'amplitude')) \
             with linespoints linetype style_of(k) pointinterval stride_of(13) \
             title entry[k] at screen entry_x(k), entry_y(k), \
         data using (column('time')):(at_finest(1, 'grid_amplitude')) with linespoints linestyle 13 pointinterval stride_of(9) \
             title entry[results + 2] at screen entry_x(results + 2), entry_y(results + 2), \
         data using (column('time')):(at_finest(1, 'exact')) with lines linestyle 12 \
             title entry[results + 1] at screen entry_x(results + 1), entry_y(results + 1)
    unset label

    eval panel_margins(bottom + panel + 0.5, panel)
    eval time_axis
    set xlabel axis_title('x', 'time × wavenumber × initial speed') offset 0, 0.4
    eval linear_axis('y', -0.05 * largest_error, 1.08 * largest_error, panel)
    set label 106 axis_title('y', 'velocity error in %') @beside_axis
    plot for [n = 1:levels - 1] data using (column('time')):(100 * at_coarser(n, 'error')) with lines linestyle 20 + n notitle, \
         for [k = 1:results] data using (column('time')):(100 * at_finest(k, 'error')) \
             with lines linetype style_of(k) notitle, \
         data using (column('time')):(100 * at_finest(1, 'grid_error')) with lines linestyle 13 notitle

    eval panel_margins(bottom, panel)
    most_tics = 4
load 'common/log_axis.gp'
    eval named_axis('x', 0.75, levels + 0.25, inner_width(0))
    set xlabel knob_names[knob].(changes(1) && changes(2) ? ', with all else refined' : '')
    set label 106 'largest error in %' @beside_axis
    eval from_arrays
    plot for [k = 1:results] worst using 1:($1 <= levels ? place(worst[slot(k, int($1))]) : NaN) \
             with linespoints linetype style_of(k) notitle, \
         worst using 1:($1 <= levels ? place(worst[slot(grid_curve, int($1))]) : NaN) with linespoints linestyle 13 notitle
    unset logscale y
    unset label
    unset multiplot
}
unset output
