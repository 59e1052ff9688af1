# Columns: time position velocity drift
load 'common/style.gp'
load 'common/results.gp'
load 'common/log_range.gp'

# ---- Above: one step against its rounding bound, which is judged. Below: whole trajectories, which are not.
first_time = 1e300
last_time = -1e300
has_drift = 0
stats data using (first_time = lesser(first_time, column('time')), \
                  last_time = greater(last_time, column('time')), \
                  has_drift = has_drift || finite(cell('drift')), 0) nooutput
load 'common/time_axis.gp'
bare_time_axis = without_labels('x')
unused = sum [k = 1:results] (add_entry(result_name(k).': position') + add_entry('velocity'))
unused = add_entry('limit')
key_rows = results == 1 ? key_in_rows(0) : key_in_columns(2)

lower_panel = has_drift ? 0.85 : 0
height = height + 0.8 * lower_panel
set lmargin at screen from_left(left)
set rmargin at screen 1 - from_left(right)
of_result(k, v) = result_of_row(0) == k ? place(v) : NaN
do for [format in formats] {
    eval open(format)
    set multiplot
    eval heading
    eval forget_seen
    stats [*:*][*:*] data using (see(cell('position')), see(cell('velocity')), see(1.), 0) nooutput
    most_tics = 6
load 'common/log_axis.gp'
    set tmargin at screen from_top(key_depth(key_rows))
    set bmargin at screen (bottom + lower_panel + 0.16 * has_drift) / height
    set label 106 'one-step error / bound' @beside_axis
    set xlabel (has_drift ? '' : axis_title('x', 'time')) offset 0, 0.4
    eval has_drift ? bare_time_axis : time_axis
    set arrow 1 from graph 0, first 1 to graph 1, first 1 nohead linecolor rgb ink linewidth 1
    plot for [k = 1:results] data using (column('time')):(of_result(k, cell('position'))) \
             with points linetype style_of(k) pointtype 3 + 2 * style_of(k) pointsize 0.3 linewidth 0.7 \
             title entry[2 * k - 1] at screen entry_x(2 * k - 1), entry_y(2 * k - 1), \
         for [k = 1:results] data using (column('time')):(of_result(k, cell('velocity'))) \
             with points linetype style_of(k) pointtype 2 + 2 * style_of(k) pointsize 0.42 linewidth 0.7 \
             title entry[2 * k] at screen entry_x(2 * k), entry_y(2 * k), \
         keyentry with lines linecolor rgb ink linewidth 1 dashtype solid \
             title entry[entries] at screen entry_x(entries), entry_y(entries)
    unset arrow 1
    unset for [tag = 101:102] label tag
    unset logscale y
    if (has_drift) {
        eval forget_seen
        stats [*:*][*:*] data using (finite(cell('drift')) ? see(cell('drift')) : 0, 0) nooutput
        most_tics = 4
load 'common/log_axis.gp'
        set tmargin at screen (bottom + lower_panel) / height
        set bmargin at screen bottom / height
        set label 106 'drift of runs' @beside_axis
        set xlabel axis_title('x', 'time')
        eval time_axis
        plot for [k = 1:results] data \
                 using (column('time')):(cell('drift') > 0 ? of_result(k, cell('drift')) : NaN) \
                 with lines linetype style_of(k) notitle, \
             for [k = 1:results] data using (column('time')):(cell('drift') == 0 ? of_result(k, 0) : NaN) \
                 with points linetype style_of(k) pointtype 3 + 2 * style_of(k) pointsize 0.3 notitle
        unset logscale y
    }
    unset multiplot
}
unset output
