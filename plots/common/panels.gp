
# ---- A panel for each of `panel_time`, which shows the region from (u_low, v_low) to (u_high, v_high) in the shape
# `aspect`. A color bar lies below. Sizes are in inches.
time_gap = panels > 1 ? panel_time[2] - panel_time[1] : 0
# Times that differ only in their later digits are counted from the first.
time_digits = digits_for(panel_time[1], time_gap)
counts_on = time_digits > 4
time_caption(n) = !counts_on ? '{/:Italic t} = '.number_text(panel_time[n], time_digits) : \
    n == 1 ? '{/:Italic t}_0 = '.number_text(panel_time[1], lesser(8, time_digits)) : \
             '{/:Italic t}_0 + '.number_text(panel_time[n] - panel_time[1], 3)
left = has_axes ? 0.55 : 0.05
gap = has_axes ? 0.16 : 0.02
side_by_side = aspect < 0.6 && \
    (sum [n = 1:panels] (label_width(time_caption(n)) > lesser((width - left) / panels, 2.8 * aspect + gap) - 0.05)) == 0
columns = panels == 1 || aspect > 2.2 ? 1 : side_by_side ? panels : 2
panel_rows = (panels + columns - 1) / columns
top = 0.2 + note_depth(0)
caption = 0.18
panel_width = lesser((width - left - 0.1 - (columns - 1) * gap) / columns, 2.8 * aspect)
panel_height = panel_width / aspect
left = left + (width - left - 0.1 - columns * panel_width - (columns - 1) * gap) / 2
height = top + panel_rows * (caption + panel_height + 0.03) + (has_axes ? 0.74 : 0.58)

tick_scale = small
overhang = 0.055
array x_ticks[2] = ['', '']
array y_ticks[2] = ['', '']
if (has_axes) {
    x_ticks[2] = linear_axis('x', u_low, u_high, panel_width); x_ticks[1] = without_labels('x')
    y_ticks[2] = linear_axis('y', v_low, v_high, panel_height); y_ticks[1] = without_labels('y')
    set xtics offset 0, 0.4
    set ytics offset 0.6, 0
}
y_title_distance = axis_widest[2] + 0.14
