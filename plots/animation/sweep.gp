load 'common/style.gp'
load 'animation/stage.gp'

# ---- Outlines lie over all discs, so that overlaps show. A disc that moves is darker, with its former place dotted.
shade(role) = role == moved ? 0xE69F00 : role == fixed ? 0x999999 : 0xCFE6F5
color(row) = $2 > 0 ? pale(shade($1)) : shade($1)
has_room(r) = r > 0.075 * inch
do for [k = 1:|caption|] {
load 'animation/frame.gp'
    plot frame_data(k) using (U($1 <= moved)):(V($0)):9:(color($0)) \
             with circles fillstyle solid border rgb faint linewidth 0.5 linecolor rgb variable, \
         for [once = 1:(dimension == 2)] frame_data(k) using (U($1 <= moved)):(V($0)):9:($2 > 0 ? 0x999999 : 0x222222) \
             with circles fillstyle empty linecolor rgb variable linewidth 0.7 dashtype solid, \
         frame_data(k) using (U($1 == former_place)):(V($0)):9 \
             with circles fillstyle empty linecolor rgb '#B34700' linewidth 0.7 dashtype (2, 4), \
         @link_part, \
         frame_data(k) using (U($1 == arrow)):(V($0)):(dU($0)):(dV($0)) \
             with vectors head filled size first 0.035 * inch, 25 fixed linecolor rgb ink linewidth 1.3 \
             dashtype solid, \
         frame_data(k) using (U($1 <= moved && has_room($9))):(V($0) + 0.55 * $9):(sprintf('%.0f', $10)) \
             with labels font ',6'
}
unset output
