# Columns: position pairs compared
load 'common/style.gp'
load 'common/results.gp'

# ---- The close pairs that cross each plane, and the limits that those planes set for the seam
reach = 0.
most = 0.
see(v) = finite(v) ? (most = greater(most, v)) : 0
stats data using (see(cell('pairs')), reach = finite(cell('position')) ? greater(reach, abs(cell('position'))) : reach, 0) \
    nooutput
known(name) = has_metric(1, name) ? metric(1, name) : NaN
unused = see(known('value')) + see(known('high'))
if (reach < 1e-200) { reach = 1. }
if (most < 1e-200) { most = 1. }
note = has_metric(1, 'distance') ? 'pairs nearer than '.number_text(known('distance'), 3) : ''
unused = add_entry('seam'.(verdict[1] eq 'pass' ? '' : ' ('.verdict[1].')')) + add_entry('its limits') + \
         add_entry('other planes') + add_entry('planes compared')
eval below_key(key_in_columns(2))
eval linear_axis('x', -reach, reach, inner_width(0))
eval linear_axis('y', -0.03 * most, 1.08 * most, inner_height(key_rows))
axis = 1 + (share(1, 'axis') >= 1) + (share(1, 'axis') >= 2)
set xlabel axis_title('x', sprintf('distance from the seam of {/:Italic %s}', 'xyz'[axis:axis])) offset 0, 0.4
set ylabel axis_title('y', 'crossing pairs per frame')
eval heading
set samples 3
do for [format in formats] {
    eval open(format)
    plot data using (cell('position')):(cell('pairs')) with lines linecolor rgb '#AAAAAA' linewidth 1 \
             title entry[3] at screen entry_x(3), entry_y(3), \
         data using (cell('position')):(cell('compared') > 0 ? cell('pairs') : NaN) with lines linetype 1 \
             title entry[4] at screen entry_x(4), entry_y(4), \
         known('high') with lines linetype 5 linewidth 0.8 title entry[2] at screen entry_x(2), entry_y(2), \
         known('low') with lines linetype 5 linewidth 0.8 notitle, \
         data every ::0::0 using (0):(known('value')) with points linetype 2 pointtype 7 pointsize 0.6 \
             title entry[1] at screen entry_x(1), entry_y(1)
}
unset output
