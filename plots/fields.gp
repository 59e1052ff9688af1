# Columns: time x y vx vy speed dye
load 'common/style.gp'
load 'common/layout.gp'

# ---- Read the table once. Each time is a panel, with the same pixels as the others, row by row.
stats data using (column('time')) nooutput
rows = int(STATS_records)
array X[rows]; array Y[rows]; array U[rows]; array V[rows]; array S[rows]; array D[rows]
array panel_time[rows]
panels = 0
across = 0
top_speed = 0.
top_dye = 0.
or_zero(name) = finite(cell(name)) ? cell(name) : 0.
read_row(i) = (X[i] = column('x'), Y[i] = column('y'), U[i] = or_zero('vx'), V[i] = or_zero('vy'), \
    S[i] = or_zero('speed'), D[i] = or_zero('dye'), top_speed = greater(top_speed, S[i]), \
    top_dye = greater(top_dye, D[i]), (panels > 0 ? panel_time[panels] == column('time') : 0) ? 0 : \
    (panels = panels + 1, panel_time[panels] = column('time')), across = across + (panels == 1 && Y[i] == Y[1]))
stats data using (read_row(int($0) + 1), 0) nooutput
eval from_arrays
pixels = rows / panels
up = pixels / across
panels = lesser(panels, 4)
side(a) = box_size[a] > 0 ? box_size[a] : 1.
dx = side(1) / across
dy = side(2) / up
u_low = box_origin[1]; u_high = u_low + side(1)
v_low = box_origin[2]; v_high = v_low + side(2)

# ---- Both axes have one scale, unless the box is very thin.
aspect = greater(0.25, lesser(side(1) / side(2), 5.))
has_axes = 1
note = (dimension == 3 ? 'middle of z, ' : '').(periodic eq 'none' ? 'walls' : 'periodic in '.periodic)
unset grid
unset key
set tics out nomirror scale 0.4 font ',7'
load 'common/panels.gp'

# ---- Color is the dye if there is one, and else the speed. Arrows show the velocity.
shows_dye = top_dye > 1e-200
if (top_speed < 1e-200) { top_speed = 1. }
top_color = shows_dye ? top_dye : top_speed
eval linear_axis('cb', 0, top_color, width / 2)
set cbtics offset 0, 0.6
set cblabel axis_title('cb', shows_dye ? 'dye' : 'speed') offset 0, 0.9
stride(count, inches) = int(ceil(0.1 * count / inches))
has_arrow(n) = n % across % stride(across, panel_width) == stride(across, panel_width) / 2 && \
               n / across % stride(up, panel_height) == stride(up, panel_height) / 2
# An arrow's length goes as the root of the speed, so that slow regions still show their direction.
reach(i, v, per_inch) = S[i] > 1e-4 * top_speed ? 0.12 * per_inch * v / sqrt(S[i]) / sqrt(top_speed) : NaN
reach_x(i) = reach(i, U[i], side(1) / panel_width)
reach_y(i) = reach(i, V[i], side(2) / panel_height)
color_of(i) = shows_dye ? D[i] : S[i]
array counted[pixels]
eval add_small_picture

do for [format in formats] {
    eval open(format)
    set multiplot
    eval heading
    do for [panel = 1:panels] {
load 'common/next_panel.gp'
        row(n) = (panel - 1) * pixels + int(n) + 1
        # Each pixel reaches under those that come after it, so that no viewer shows a gap between them.
        plot counted using (i = row($0), X[i]):(Y[i]):(X[i] - dx / 2):(X[i] + dx):(Y[i] - dy / 2):(Y[i] + dy): \
                 (color_of(i)) with boxxyerror fillstyle solid noborder linecolor palette, \
             counted using (i = row($0), has_arrow(int($0)) ? X[i] - reach_x(i) / 2 : NaN): \
                 (Y[i] - reach_y(i) / 2):(reach_x(i)):(reach_y(i)):(color_of(i) > 0.6 * top_color ? 0 : 0xFFFFFF) \
                 with vectors head filled size screen 0.025 / width, 22 \
                 linetype 1 linewidth 0.5 linecolor rgb variable
    }
    unset multiplot
}
unset output
