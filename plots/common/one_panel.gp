
# ---- One panel with one scale on both axes. In inches, it has `top` above it and `below` under its x axis, and is
# `tallest` high at most.
left = has_axes ? 0.55 : 0.05
below = below + (has_axes ? 0.36 : 0.16)
panel_width = lesser(width - left - 0.12, tallest * aspect)
height = top + panel_width / aspect + below
left = left + (width - left - 0.12 - panel_width) / 2
set margins at screen from_left(left), at screen from_left(left + panel_width), \
            at screen below / height, at screen from_top(top)
inch = (u_high - u_low) / panel_width
tick_scale = small
if (has_axes) {
    eval linear_axis('x', u_low, u_high, panel_width)
    eval linear_axis('y', v_low, v_high, panel_width / aspect)
    set xtics offset 0, 0.4
    set ytics offset 0.6, 0
    set label axis_title('x', '{/:Italic x}') center at screen from_left(left + panel_width / 2), (below - 0.26) / height
    set label axis_title('y', '{/:Italic y}') center rotate by 90 \
        at screen from_left(left - axis_widest[2] - 0.14), from_top(top + panel_width / aspect / 2)
} else {
    set label extents center at screen 0.5, (below - 0.08) / height font ',7'
}
