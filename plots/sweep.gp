# Columns: point setting median lower_quartile upper_quartile least most order order_low order_high failed
load 'common/style.gp'
load 'common/results.gp'
load 'common/measure.gp'
load 'common/log_range.gp'

# ---- Gather the points. Every result has a row for each.
stats data using (0) nooutput
points = STATS_records / results
point_of_row(row) = int(row) % points + 1
array setting[points]
has_band = 0; any_failed = 0; order_least = 1e300; order_most = -1e300
see_order(v) = finite(v) ? (order_least = lesser(order_least, v), order_most = greater(order_most, v)) : 0
see_known(v) = v == v ? see(v) : 0
stats data using (setting[point_of_row($0)] = cell('setting'), has_band = has_band || finite(cell('least')), \
                  any_failed = any_failed || cell('failed') > 0, \
                  see_known(cell('median')), see_known(cell('least')), see_known(cell('most')), \
                  see_order(cell('order')), see_order(cell('order_low')), see_order(cell('order_high')), 0) nooutput
has_order = order_least <= order_most
has_limit = measure eq 'ratio'
if (has_limit) { unused = see(1.) }
# A logarithmic axis spans a decade at least, which would squeeze values that lie close together.
linear = !saw_zero && !saw_nonfinite && most < 4 * least && most > 1.01 * least

# ---- Numbers lie on a scale, a logarithmic one if they span much; anything else is evenly spaced.
numeric = (sum [n = 1:points] finite(setting[n])) == points
x_least = 1e300; x_most = -1e300
do for [n = 1:points] {
    if (!numeric) { setting[n] = n }
    x_least = lesser(x_least, setting[n]); x_most = greater(x_most, setting[n])
}
logarithmic = numeric && x_least > 0 && x_most >= 8 * x_least
along(n) = logarithmic ? log(setting[n]) : 1. * setting[n]
x_first = logarithmic ? log(x_least) : 1. * x_least
x_span = x_most > x_least ? (logarithmic ? log(x_most) : x_most) - x_first : 1.
spot(n) = x_most > x_least ? (along(n) - x_first) / x_span : 0.5
room = numeric ? 0.06 : 0.5 / greater(1, points - 1)
set xrange [-room:1 + room]

# Results stand side by side only among names. On a scale that would misplace them, so just their bars step aside.
beside(k, gap) = result_of_row(0) == k ? spot(point_of_row(column(0))) + gap * (k - (results + 1) / 2.) : NaN
x_of(k) = beside(k, numeric ? 0 : 0.03)
bar_x(k) = beside(k, numeric ? 0.01 : 0.03)

# A number that would run into an earlier one is left out. Names stand upright instead, if there is room for that.
axis_inches = (width - left - right) / (1 + 2 * room)
if (!exists('point_names')) { array point_names[1] = ['1'] }
array point_name[points]
array named[points]
do for [n = 1:points] {
    text = n <= |point_names| ? point_names[n] : sprintf('%d', n)
    is_long = strlen(text) > 6 || strstrt(text, 'e') || text[1:1] eq '-'
    point_name[n] = numeric && is_long && !strstrt(text, '^') ? \
                    number_text(setting[n], digits_for(setting[n], (x_most - x_least) / points)) : \
                    as_text(shortened(text, 1.3))
}
half(n) = label_width(point_name[n]) / 2
is_inside(n) = (spot(n) + room) * axis_inches + left > half(n) && (1 + room - spot(n)) * axis_inches + right > half(n)
do for [n = 1:points] {
    named[n] = is_inside(n) && \
               (sum [m = 1:n - 1] (named[m] && abs(spot(m) - spot(n)) * axis_inches < half(m) + half(n) + 0.06)) == 0
}
upright = !numeric && (sum [n = 1:points] named[n]) < points && axis_inches / points > 0.11
name_depth = 0
do for [n = 1:points * upright] { name_depth = greater(name_depth, 2 * half(n) - 0.08) }
bottom = bottom + name_depth
height = height + name_depth
ticks(with_names) = "set xtics ('' 0 1)".(upright ? ' rotate by 90 right' : '') . \
                    '; set for [n = 1:points] xtics add (' . \
                    (with_names ? "named[n] || upright ? point_name[n] : ''" : "''").' spot(n))'
x_name = "set label 3 shortened(exists('varied') ? varied : 'point', width - left) " . \
         "at screen from_left((left + width - right) / 2), 0.1 / height center noenhanced"

# ---- Above: the measure. Below: the order, if the check has one.
lower_panel = has_order ? 0.85 : 0
height = height + 0.6 * lower_panel
one_packing = share(1, 'one_packing')
note = !has_band ? '' : one_packing == 0 ? 'median, quartiles and range' : \
       (one_packing < 1 ? 'some bars' : 'bars').' are over nudges of one packing'
do for [k = 1:results] { unused = add_entry(result_name(k)) }
if (any_failed) { unused = add_entry('failed') }
key_rows = key_in_columns(3)
known(name) = cell(name) == cell(name) ? place(cell(name)) : NaN
upper_panel = height - key_depth(key_rows) - bottom - lower_panel - 0.12 * has_order
set lmargin at screen from_left(left)
set rmargin at screen 1 - from_left(right)
do for [format in formats] {
    eval open(format)
    set multiplot
    eval heading
    most_tics = 6
load 'common/log_axis.gp'
    if (linear) {
        eval linear_axis('y', least - 0.1 * (most - least), most + 0.1 * (most - least), upper_panel)
    }
    set tmargin at screen from_top(key_depth(key_rows))
    set bmargin at screen (bottom + lower_panel + 0.12 * has_order) / height
    measure_shown = as_text(shortened(measure_name, upper_panel + (linear ? 0 : 0.5)))
    set ylabel (linear ? axis_title('y', measure_shown) : measure_shown)
    unset xlabel
    if (!has_order) { eval x_name }
    eval ticks(!has_order)
    if (has_limit) {
        set arrow 1 from graph 0, first 1 to graph 1, first 1 nohead linecolor rgb ink linewidth 1
        set label 1 'limit' at graph 0.02, first 1 offset 0, -0.5 font ',7'
    }
    plot for [k = 1:results] data using (bar_x(k)):(known('least')):(0):(known('most') - known('least')) \
             with vectors nohead linetype style_of(k) linewidth 0.6 dashtype solid notitle, \
         for [k = 1:results] data \
             using (bar_x(k)):(known('lower_quartile')):(0):(known('upper_quartile') - known('lower_quartile')) \
             with vectors nohead linetype style_of(k) linewidth 2.2 dashtype solid notitle, \
         for [k = 1:results * numeric] data using (x_of(k)):(known('median')) smooth unique \
             with lines linetype style_of(k) linewidth 1 notitle, \
         for [k = 1:results] data using (x_of(k)):(known('median')) with points linetype style_of(k) \
             title entry[k] at screen entry_x(k), entry_y(k), \
         for [k = 1:results] data using (x_of(k)):(cell('failed') > 0 ? known('median') : NaN) \
             with points linecolor rgb ink pointtype 2 pointsize 1 linewidth 0.7 notitle, \
         for [k = 1:any_failed] keyentry with points linecolor rgb ink pointtype 2 pointsize 1 linewidth 0.7 \
             title entry[entries] at screen entry_x(entries), entry_y(entries)
    unset arrow 1
    unset label
    unset logscale y
    if (has_order) {
        order_margin = greater(0.01, 0.1 * (order_most - order_least))
        eval linear_axis('y', order_least - order_margin, order_most + order_margin, lower_panel)
        set tmargin at screen (bottom + lower_panel) / height
        set bmargin at screen bottom / height
        set ylabel axis_title('y', 'order [95%]')
        eval x_name
        eval ticks(1)
        plot for [k = 1:results] data using (bar_x(k)):(cell('order_low')):(0):(cell('order_high') - cell('order_low')) \
                 with vectors nohead linetype style_of(k) linewidth 0.8 dashtype solid notitle, \
             for [k = 1:results] data using (x_of(k)):(cell('order')) with points linetype style_of(k) notitle
    }
    unset multiplot
}
unset output
