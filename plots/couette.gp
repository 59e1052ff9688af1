# Columns: height velocity departure limit
load 'common/style.gp'
load 'common/results.gp'

# ---- The profile through the seam, and its departure from the line. Above the seam is the box's image.
most = 0.
see(v) = finite(v) ? (most = greater(most, abs(v))) : 0
stats data using (see(cell('departure')) + see(cell('limit'))) nooutput
if (most < 1e-200) { most = 1. }
height = 1.3 * height
of(k, v) = result_of_row(0) == k ? v : NaN
image(unused) = cell('height') < 0.5
place(unused) = cell('height') + image(0)
note = has_metric(1, 'time') && results == 1 ? 'at {/:Italic t} = '.number_text(metric(1, 'time'), 6) : 'at the worst step'
unused = (sum [k = 1:results] (add_entry(result_name(k)) + add_entry('its limits'))) + add_entry('linear')
top = (key_in_columns(2), from_top(key_depth(key_rows) + 0.08))
lowest = bottom / height
split = lowest + 0.36 * (top - lowest)
set xrange [0.5:1.5]
set arrow 1 from 1, graph 0 to 1, graph 1 nohead linecolor rgb ink linewidth 0.8 dashtype (3, 3)
set samples 3
do for [format in formats] {
    eval open(format)
    set multiplot
    eval heading
    set label 1 'seam' at 1, graph 1 center offset 0, 0.5 textcolor rgb ink
    set label 2 'box' at graph 0.25, graph 1 center offset 0, 0.5 textcolor rgb faint
    set label 3 'its image' at graph 0.75, graph 1 center offset 0, 0.5 textcolor rgb faint
    set margins at screen from_left(left), at screen 1 - from_left(right), at screen split + 0.14 / height, at screen top
    set xtics 0.25 format ''
    unset xlabel
    eval linear_axis('y', -0.05 - 0.5 * most, 1.05 + 0.5 * most, (top - split) * height - 0.14)
    set label 106 axis_title('y', '({/:Italic v}_{/:Italic x} − drift) / {/:Italic sL}_{/:Italic y}') @beside_axis
    plot x - 0.5 with lines linecolor rgb ink linewidth 0.7 title entry[entries] at screen entry_x(entries), entry_y(entries), \
         for [k = 1:results] data using (place(0)):(of(k, cell('velocity') + image(0))) with points \
             linetype style_of(k) linewidth 0.8 title entry[2 * k - 1] at screen entry_x(2 * k - 1), entry_y(2 * k - 1)
    unset label
    set margins at screen from_left(left), at screen 1 - from_left(right), at screen lowest, at screen split
    set xtics 0.25 format '%g'
    set xlabel 'height, {/:Italic y} / {/:Italic L}_{/:Italic y}' offset 0, 0.4
    eval linear_axis('y', -1.2 * most, 1.2 * most, (split - lowest) * height)
    set label 106 axis_title('y', 'departure') @beside_axis
    plot for [k = 1:results] for [side in '1 -1'] data using (place(0)):(of(k, side * cell('limit'))) \
             smooth unique with lines linetype style_of(k) linewidth 0.8 \
             title (side == 1 ? entry[2 * k] : '') at screen entry_x(2 * k), entry_y(2 * k), \
         for [k = 1:results] data using (place(0)):(of(k, cell('departure'))) with points \
             linetype style_of(k) linewidth 0.8 notitle
    unset multiplot
}
unset output
