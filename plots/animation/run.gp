load 'common/style.gp'
load 'animation/stage.gp'

# ---- Discs of true radius, colored by speed. A crowd is drawn with marks, which is ten times as fast.
radius(r) = greater(r, (r == 0 && (has_faces || most_rows < 500) ? 0.022 : 0.008) * inch)
shade(role, speed) = role == free ? fill[level(speed)] : role == fixed ? fill[levels + 1] : rim[levels + 2]
color(row) = $2 > 0 ? pale(shade($1, $10)) : shade($1, $10)
discs = most_rows > 1500 && format ne 'gif' ? \
    '(radius($9) / inch * 72 / mark_radius(format)):(color($0)) with points pointtype 7 pointsize variable' : \
    '(radius($9)):(color($0)) with circles fillstyle solid '.(most_rows > 1500 ? 'noborder' : 'border rgb faint')

load 'common/shapes.gp'
edge_width = edge_width_among(most_rows)
array objects[has_faces ? most_rows : 1]
face_color(color) = shaded($2 > 0 ? pale(color) : color, $6, $7, $8, $11, $12, $13)
object_of(tag) = $1 == face ? face_object(tag, U(1), V(0), dU(0), dV(0), u_of($11, $12, $13), v_of($11, $12, $13), \
                                          face_color(fill[level($10)])) : \
                 $1 == link ? line_object(tag, U(1), V(0), dU(0), dV(0)) : \
                 $1 == sphere ? sphere_object(tag, U(1), V(0), $9) : \
                 disc_object(tag, U(1), V(0), radius($9), color(0), 0x222222)
do for [k = 1:(has_faces ? |caption| : 0)] {
load 'animation/frame.gp'
    count = 0
    set table $unused
    plot frame_data(k) using (count = count + 1, objects[count] = object_of(first_tag + count), 0) with table
    unset table
    do for [n = 1:count] { eval objects[n] }
    plot @color_bar_part
    eval no_objects(count)
}

do for [k = 1:(has_faces ? 0 : |caption|)] {
load 'animation/frame.gp'
    plot frame_data(k) using (U($1 <= driven)):(V($0)):@discs linewidth 0.4 linecolor rgb variable, \
         for [once = 1:has_rings] frame_data(k) using (U($1 == driven)):(V($0)):(ring_hole * radius($9)) \
             with circles fillstyle solid noborder linecolor rgb fill[levels + 2], \
         @link_part, @color_bar_part
}
unset output
