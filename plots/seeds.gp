# Columns: seed value failed
load 'common/style.gp'
load 'common/results.gp'
load 'common/measure.gp'
load 'common/log_range.gp'

# ---- One mark per seed, with their median and the band from quartile to quartile
first_seed = 1e300
last_seed = -1e300
any_failed = 0
see_seed(seed) = finite(seed) ? (first_seed = lesser(first_seed, seed), last_seed = greater(last_seed, seed)) : 0
stats data using (see_seed(cell('seed')), see(cell('value')), any_failed = any_failed || cell('failed') > 0, 0) nooutput
if (first_seed > last_seed) { first_seed = last_seed = 1 }
has_limit = measure eq 'ratio'
if (has_limit) { unused = see(1.) }
most_tics = 7
load 'common/log_axis.gp'
room = greater(last_seed > first_seed ? 0.5 : 1.2, 0.04 * (last_seed - first_seed))
eval counting_axis('x', first_seed - room, last_seed + room, inner_width(0))
set xlabel axis_title('x', member_noun eq 'nudge' ? 'seed of the nudge of one packing' : member_noun) offset 0, 0.4
set ylabel as_text(shortened(measure_name, height - 0.5))
do for [k = 1:results] {
    if (has_metric(k, 'median')) {
        set object rectangle from graph 0, first place(metric(k, 'lower_quartile')) \
            to graph 1, first place(metric(k, 'upper_quartile')) back \
            fillcolor lt style_of(k) fillstyle transparent solid 0.2 noborder
        set arrow from graph 0, first place(metric(k, 'median')) to graph 1, first place(metric(k, 'median')) \
            nohead linetype style_of(k) linewidth 1
    }
}
if (has_limit) {
    set arrow from graph 0, first 1 to graph 1, first 1 nohead linecolor rgb ink linewidth 1
    set label 'limit' at graph 0.02, first 1 offset 0, -0.5 font ',7'
}

seed_value(k) = result_of_row(0) == k ? place(cell('value')) : NaN
unused = sum [k = 1:results] add_entry(result_name(k).(label_width(result_name(k)) > key_room - 1.5 ? '' : ': median, quartiles'))
if (any_failed) { unused = add_entry('failed') }
note = seeds_note
eval below_key(key_in_columns(1))
eval heading
do for [format in formats] {
    eval open(format)
    plot for [k = 1:results] data using (cell('seed')):(seed_value(k)) with points linetype style_of(k) notitle, \
         for [k = 1:results] data using (cell('seed')):(cell('failed') > 0 ? seed_value(k) : NaN) \
             with points linecolor rgb ink pointtype 2 pointsize 1 linewidth 0.7 notitle, \
         for [k = 1:results] keyentry with linespoints linetype style_of(k) linewidth 1 \
             title entry[k] at screen entry_x(k), entry_y(k), \
         for [k = 1:any_failed] keyentry with points linecolor rgb ink pointtype 2 pointsize 1 linewidth 0.7 \
             title entry[entries] at screen entry_x(entries), entry_y(entries)
}
unset output
