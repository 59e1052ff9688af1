# Columns: across time front measured series judged
load 'common/style.gp'
load 'common/results.gp'

# ---- Above: the front, at the finest level. Below: its gap to each measured point, at every level.
# A row is a frame of a run, or a measured point with the run's front at that time.
sound(v) = finite(v) ? v : NaN
is_point(unused) = finite(cell('measured')) && cell('measured') > 0
gap(unused) = is_point(0) ? sound(100 * (cell('front') / cell('measured') - 1)) : NaN
limit(name) = has_metric(1, name) ? 100 * metric(1, name) : 0.
finest = 0; last_time = 0; farthest = 1.; last_judged = 0; series_count = 0; has_unjudged = 0
low = -limit('behind_limit')
high = limit('ahead_limit')
most_of(most, v) = finite(v) ? greater(most, v) : most
see_point(unused) = (series_count = int(lesser(most_of(series_count, cell('series')), 4)), \
    low = -most_of(-low, -gap(0)), high = most_of(high, gap(0)), \
    cell('judged') > 0 ? (last_judged = most_of(last_judged, cell('time'))) : (has_unjudged = 1))
stats data using (finest = most_of(finest, cell('across')), last_time = most_of(last_time, cell('time')), \
                  farthest = most_of(most_of(farthest, cell('front')), cell('measured')), \
                  is_point(0) ? see_point(0) : 0, 0) nooutput
array coarser[4] = [NaN, NaN, NaN, NaN]
coarser_levels = 0
is_new(across) = across < finest && coarser_levels < |coarser| && (sum [n = 1:coarser_levels] (coarser[n] == across)) == 0
stats data using (is_new(cell('across')) ? \
                  (coarser_levels = coarser_levels + 1, coarser[coarser_levels] = cell('across')) : 0, 0) nooutput
at_finest(k) = result_of_row(0) == k && cell('across') == finest
last_time = last_time > 0 ? last_time : 1.
span = greater(high - low, 1.)
array marks[4] = [10, 12, 14, 3]
array coarser_marks[4] = [1, 2, 9, 5]
in_series(n) = at_finest(1) && is_point(0) && lesser(cell('series'), 4) == n

if (has_unjudged) {
    set object 1 rectangle from first last_judged + 0.015 * last_time, graph 0 to graph 1, 1 behind \
        fillcolor rgb '#EFEFEF' fillstyle solid noborder
}
lower_panel = 0.42 * height
height = height + 0.7 * lower_panel
across(count) = number_text(count, 3).' across'
unused = (sum [k = 1:results] add_entry(result_name(k).(verdict[k] eq 'pass' ? ', '.across(finest) : ''))) + \
         (sum [n = 1:coarser_levels] add_entry(across(coarser[n]))) + \
         (sum [n = 1:series_count] add_entry(sprintf('measured, series %d', n))) + add_entry('limits')
before_series = results + coarser_levels
key_rows = key_in_rows(0)
set lmargin at screen from_left(left)
set rmargin at screen 1 - from_left(right)
note = has_metric(1, 'delay') && metric(1, 'delay') > 0 ? 'released at {/:Italic T} = '.number_text(metric(1, 'delay'), 4) : ''
do for [format in formats] {
    eval open(format)
    set multiplot
    eval heading
    set tmargin at screen from_top(key_depth(key_rows))
    set bmargin at screen (bottom + lower_panel + 0.14) / height
    eval linear_axis('y', 0, 1.05 * farthest, inner_height(key_rows) - lower_panel - 0.14)
    set label 106 axis_title('y', 'front {/:Italic Z}, in widths') @beside_axis
    unset xlabel
    time_axis = linear_axis('x', 0, 1.03 * last_time, inner_width(0))
    eval without_labels('x')
    if (has_unjudged) { set label 1 'not judged' at graph 0.98, 0.07 right font ',7' textcolor rgb faint }
    plot for [k = 1:results] data \
             using (column('time')):(at_finest(k) && !is_point(0) ? sound(cell('front')) : NaN) \
             with lines linetype style_of(k) notitle, \
         for [n = 1:series_count] data using (column('time')):(in_series(n) ? cell('measured') : NaN) \
             with points linecolor rgb ink pointtype marks[n] pointsize 0.7 linewidth 0.8 \
             title entry[before_series + n] at screen entry_x(before_series + n), entry_y(before_series + n), \
         for [k = 1:results] keyentry with linespoints linetype style_of(k) \
             title entry[k] at screen entry_x(k), entry_y(k)
    unset label
    set tmargin at screen (bottom + lower_panel) / height
    set bmargin at screen bottom / height
    eval linear_axis('y', low - 0.1 * span, high + 0.1 * span, lower_panel)
    set label 106 axis_title('y', 'lead in %') @beside_axis
    eval time_axis
    set xlabel axis_title('x', 'time {/:Italic T}, in width / (gravity × height)^{1/2}') offset 0, 0.4
    set arrow 1 from 0, limit('ahead_limit') to last_judged, limit('ahead_limit') nohead linecolor rgb ink linewidth 1
    set arrow 2 from 0, -limit('behind_limit') to last_judged, -limit('behind_limit') nohead linecolor rgb ink linewidth 1
    plot for [n = 1:coarser_levels] data \
             using (column('time')):(result_of_row(0) == 1 && cell('across') == coarser[n] ? gap(0) : NaN) \
             with points linecolor rgb faint pointtype coarser_marks[n] pointsize 0.45 linewidth 0.7 \
             title entry[results + n] at screen entry_x(results + n), entry_y(results + n), \
         for [k = 1:results] data using (column('time')):(at_finest(k) ? gap(0) : NaN) \
             with points linetype style_of(k) notitle, \
         keyentry with lines linecolor rgb ink linewidth 1 dashtype solid \
             title entry[entries] at screen entry_x(entries), entry_y(entries)
    unset arrow
    unset multiplot
}
unset output
