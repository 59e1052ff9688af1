load 'common/view.gp'

# ---- A frame's table has a row for each thing in it, in one of these roles
free = 0; fixed = 1; driven = 2; moved = 3; former_place = 4; arrow = 5; link = 6; face = 7; sphere = 8
frame_data(k) = sprintf('frame-%d.csv', k)
U(shown) = shown ? u_of($3, $4, $5) : NaN
V(row) = v_of($3, $4, $5)
dU(row) = u_of($6, $7, $8)
dV(row) = v_of($6, $7, $8)
unused = include(corners[1], corners[2], corners[3], 0) + include(corners[4], corners[5], corners[6], 0)
do for [k = 1:(moving_walls > 0 ? |caption| : 0)] {
    unused = sum [a = 1:3] (reach(a, frame_box[7 * k - 6 + a], 0), reach(a, frame_box[7 * k - 3 + a], 0))
}
lacks_dashes = format eq 'gif'
load 'common/space.gp'
load 'common/disc_colors.gp'
pale(color) = blend(color, 0xFFFFFF, 0.62)

note = (seams eq '' ? space_note : 'pale: periodic images').(has_rings ? '; rings: own force' : '')
top = 0.38 + note_depth(0)
below = quantity eq '' ? 0 : 0.4
tallest = 0.85 * width
load 'common/one_panel.gp'
top_value = largest_value > 0 ? largest_value : 1.
eval quantity eq 'type' && top_value >= 1 ? counting_axis('cb', 0, top_value, width / 2) : \
                                            linear_axis('cb', 0, top_value, width / 2)
set cbtics offset 0, (format eq 'gif' ? 0.4 : 0.6)
set cblabel axis_title('cb', quantity) offset 0, 0.9
eval color_bar
level(value) = value >= top_value ? levels : value > 0 ? int(levels * value / top_value) + 1 : 1
eval heading

# ---- One file for all frames, or a PNG for each.
dpi = 240
gif_terminal = sprintf('gif truecolor animate delay %d loop 0 size %d, %d font "%s" fontscale %g linewidth %g', \
    int(100 / frames_per_second), int(width * dpi), int(height * dpi), font, dpi / 96., dpi / 144.)
eval 'set terminal '.(format eq 'gif' ? gif_terminal : terminal_of(format))
if (format ne 'png') { set output figure.'.'.format }
# A white rim keeps a link in sight on a dark disc.
links_in(color, size) = 'for [once = 1:has_links] frame_data(k) using (U($1 == link)):(V($0)):(dU($0)):(dV($0)) ' . \
                        sprintf('with vectors nohead linecolor rgb "%s" linewidth %g dashtype solid', color, size)
link_part = (model eq 'pbd' ? links_in('white', 3).', ' : '').links_in(ink, 1.5)
# This draws nothing, and makes gnuplot show the color bar.
color_bar_part = 'frame_data(k) every ::0::0 using (u_low):(v_low):(0) with points pointtype -1 linecolor palette'
