# Columns: specimen iterations sweep h stiffness stiffness_asked damping damping_asked drag friction friction_asked
load 'common/style.gp'
load 'common/results.gp'

# ---- What a solver delivers against the time step, with a panel for each constant and a curve for each variation
specimens = 'distance bend volume wall plane sphere hollow pair fixed'
properties = 'stiffness damping friction drag'
sweeps = 'listed colored jacobi'

# The last solver is drawn in color, and the reference behind it in gray. Drag is drawn only for a failure.
array panel_specimen[20]
array panel_property[20]
panels = 0
do for [p in (verdict[results] eq 'pass' ? 'stiffness damping friction' : properties)] {
    do for [s = 0:words(specimens) - 1] {
        found = 0
        stats data using (found = found || (coded('specimen', specimens) == s && finite(cell(p))), 0) nooutput
        if (found) { panels = panels + 1; panel_specimen[panels] = s; panel_property[panels] = p }
    }
}
if (panels == 0) { panels = 1; panel_specimen[1] = 0; panel_property[1] = 'stiffness' }

array counts[3]
array kinds[3]
do for [c = 1:3] { counts[c] = NaN; kinds[c] = NaN }
curves = 0
curve_of_row(unused) = sum [c = 1:curves] (cell('iterations') == counts[c] && coded('sweep', sweeps) == kinds[c] ? c : 0)
add_curve(unused) = (curves = curves + 1, counts[curves] = cell('iterations'), kinds[curves] = coded('sweep', sweeps))
stats data using (curves < 3 && finite(cell('iterations') + coded('sweep', sweeps)) && curve_of_row(0) == 0 ? \
                  add_curve(0) : 0, 0) nooutput
curve_name(c) = sprintf('%.0f iteration%s, %s', counts[c], counts[c] == 1 ? '' : 's', \
                        word(sweeps, int(lesser(greater(kinds[c], 0), 2)) + 1))

columns = panels > 1 ? 2 : 1
rows = (panels + columns - 1) / columns
note = result_name(results)
unused = (sum [c = 1:curves] add_entry(curve_name(c))) + add_entry('asked for') + \
         (sum [k = 1:results - 1] add_entry(result_name(k).(curves > 1 ? ', for each' : '')))
top = key_depth(key_in_rows(0)) - 0.08
row_height = rows > 1 ? 1.35 : 1.7
height = top + rows * row_height
panel_width = width / columns - 0.6
panel_height = row_height - 0.6
gray(k) = 0x111111 * (12 - 3 * ((k - 1) % 3))
keyed(n, label) = n == 1 ? entry[label] : ''
in_panel(unused) = coded('specimen', specimens) == s && cell('h') > 0 && finite(cell(p))
# A float solver may be asked for less friction than the reference, whose curve is then left out.
is_shown(unused) = in_panel(0) && (p ne 'friction' || cell('friction_asked') == asked)
delivered(k, c) = is_shown(0) && result_of_row(0) == k && curve_of_row(0) == c ? cell(p) : NaN
see(h, v) = (h_least = lesser(h_least, h), h_most = greater(h_most, h), least = lesser(least, v), most = greater(most, v))

do for [format in formats] {
    eval open(format)
    set multiplot
    eval heading
    do for [n = 1:panels] {
        s = panel_specimen[n]
        p = panel_property[n]
        asked = 0; h_least = 1e300; h_most = 0; least = 1e300; most = -1e300
        unset logscale
        set autoscale
        stats data using (in_panel(0) && p ne 'drag' && finite(cell(p.'_asked')) ? (asked = cell(p.'_asked')) : 0, 0) nooutput
        stats data using (is_shown(0) ? see(cell('h'), cell(p)) : 0, 0) nooutput
        if (h_most == 0) { h_least = 0.25; h_most = 1 }
        least = lesser(least, asked)
        most = greater(most, asked)
        if (least > 0 && most > 30 * least) {
            eval logarithmic_axis('y', least / 3, most * 3, panel_height)
        } else {
            span = greater(most - least, greater(0.02 * abs(asked), asked == 0 && most - least < 1e-6 ? 0.01 : 0))
            eval linear_axis('y', (least + most) / 2 - 0.6 * span, (least + most) / 2 + 0.6 * span, panel_height)
        }
        eval step_axis(h_least, h_most, panel_width)
        x0 = (n - 1) % columns * width / columns
        y0 = top + (n - 1) / columns * row_height
        set margins at screen from_left(x0 + 0.46), at screen from_left(x0 + width / columns - 0.14), \
                    at screen from_top(y0 + row_height - 0.38), at screen from_top(y0 + 0.22)
        set xlabel axis_title('x', 'time step {/:Italic h}') offset 0, 0.6
        panel_title = axis_title('y', word(specimens, s + 1).' '.p)
        set label 1 panel_title right at screen from_left(x0 + lesser(width / columns - 0.02, \
            greater(width / columns - 0.14, label_width(panel_title) + 0.02))), from_top(y0 + 0.12)
        plot asked with lines linecolor rgb ink linewidth 0.8 dashtype solid \
                 title keyed(n, curves + 1) at screen entry_x(curves + 1), entry_y(curves + 1), \
             for [k = 1:results - 1] for [c = 1:curves] data using (cell('h')):(delivered(k, c)) \
                 with lines linecolor rgb gray(k) linewidth 2.5 dashtype solid \
                 title keyed(n * c, curves + 1 + k) at screen entry_x(curves + 1 + k), entry_y(curves + 1 + k), \
             for [c = 1:curves] data using (cell('h')):(delivered(results, c)) with linespoints linetype c linewidth 1 \
                 title keyed(n, c) at screen entry_x(c), entry_y(c)
        unset for [tag = 101:102] label tag
    }
    unset multiplot
}
unset output
