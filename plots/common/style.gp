# ---- House style
width = exists('asked_width') ? asked_width : 3.4     # inches: one column of a two-column journal
height = 2.6 * (width / 3.4)**0.45
dpi = 300
typeface = 'Helvetica'
type_size = 8
font = sprintf('%s,%g', typeface, type_size)
formats = 'pdf png svg'
if (exists('asked_formats')) { formats = asked_formats }

# Hues of Okabe and Ito, which color-blind readers can tell apart. Marks and dashes do the same in gray.
set linetype 1 linecolor rgb '#0072B2' linewidth 1.3 dashtype solid pointtype 7 pointsize 0.4
set linetype 2 linecolor rgb '#D55E00' linewidth 1.3 dashtype (6, 3) pointtype 4 pointsize 0.75
set linetype 3 linecolor rgb '#009E73' linewidth 1.3 dashtype (1.5, 2.5) pointtype 8 pointsize 0.9
set linetype 4 linecolor rgb '#CC79A7' linewidth 1.3 dashtype (7, 2.5, 1.5, 2.5) pointtype 13 pointsize 0.55
set linetype 5 linecolor rgb '#000000' linewidth 1.3 dashtype (3, 3) pointtype 10 pointsize 0.8
set linetype 6 linecolor rgb '#E69F00' linewidth 1.3 dashtype (11, 3) pointtype 5 pointsize 0.4
set linetype 7 linecolor rgb '#56B4E9' linewidth 1.3 dashtype (5, 2, 1, 2, 1, 2) pointtype 6 pointsize 0.7
set linetype cycle 7
ink = '#222222'
faint = '#777777'
is_ours(k) = backend[k] eq 'reference' || backend[k] eq 'opencl'
style_of(k) = backend[k] eq 'reference' ? 1 : backend[k] eq 'opencl' ? 2 : 2 + int(sum [earlier_k = 1:k] !is_ours(earlier_k))

# Viridis, whose lightness rises steadily.
array shades[6] = [0x440154, 0x414487, 0x2A788E, 0x22A884, 0x7AD151, 0xFDE725]
shade_name(n) = sprintf('#%06X', shades[n])
set palette defined (0 shade_name(1), 1 shade_name(2), 2 shade_name(3), \
                     3 shade_name(4), 4 shade_name(5), 5 shade_name(6))

set encoding utf8
set minussign
set border linewidth 0.7
set tics scale 0.6, 0.3
set xtics offset 0, 0.1
set ytics offset 0.4, 0
set grid linetype 1 linecolor rgb '#E4E4E4' linewidth 0.5 dashtype solid
set key Left reverse samplen 2.5

data = figure.'.csv'
set datafile commentschars ''
set datafile separator comma
set datafile columnheaders

# An empty cell is NaN. Read with column() alone, it would make gnuplot 6 drop the whole row.
cell(name) = strcol(name) eq '' ? NaN : column(name)

# The place of a cell's word in a list, from 0. Folders of version 0.1.0 have that number in its place.
place_of(text, list) = sum [coded_n = 1:words(list)] (word(list, coded_n) eq text ? coded_n : 0)
coded(name, list) = (coded_place = int(place_of(strcol(name), list)), coded_place > 0 ? coded_place - 1 : cell(name))

# An array is plotted as plain lines, so a script that plots one runs this first.
from_arrays = 'set datafile separator whitespace; set datafile nocolumnheaders'

# All terminals get one canvas, so that all pictures have one layout. pbdcheck sets `unfinished`, and
# renames a picture once it is whole.
if (!exists('unfinished')) { unfinished = '' }
pdf_terminal(w, h) = sprintf('pdfcairo size %gin, %gin font "%s" fontscale 0.75 dashlength 2', w, h, font)
png_terminal(w, h) = dots_terminal(w, h, dpi)
dots_terminal(w, h, dpi) = \
    sprintf('pngcairo size %d, %d font "%s" fontscale %g linewidth %g pointscale %g dashlength %g', \
            int(w * dpi), int(h * dpi), font, dpi / 96., dpi / 144., dpi / 72., dpi / 72.)
# These two leave more room around a label, which a smaller size makes up for.
svg_terminal(w, h) = sprintf('svg size %d, %d font "%s,%g" linewidth 0.5 dashlength 2', \
    int(72 * w + 0.5), int(72 * h + 0.5), typeface, 0.875 * type_size)
tex_terminal(w, h) = \
    sprintf('cairolatex pdf size %gin, %gin font "%s" fontscale 0.7 linewidth 2 dashlength 2', w, h, font)
terminal_of(format) = format eq 'png' ? png_terminal(width, height) : \
    format eq 'svg' ? svg_terminal(width, height) : format eq 'tex' ? tex_terminal(width, height) : \
    format eq 'small.png' ? dots_terminal(width, height, 420. / width) : pdf_terminal(width, height)
# For eval: a figure of thousands of marks also gets a small picture, which keeps index.html light.
add_small_picture = "if (strstrt(formats, 'svg')) { formats = formats.' small.png' }"
# The format 'tex' is a draft, whose labels `pbdcheck figures --latex` turns into LaTeX.
output_of(format) = format eq 'tex' ? figure.'-tex.part.tex' : figure.'.'.format.unfinished
# For eval: starts the picture in one format.
open(format) = sprintf('set terminal %s; set output "%s"', terminal_of(format), output_of(format))
# The radius in points of a round mark of size 1.
mark_radius(format) = format eq 'svg' ? 0.383 * type_size : 3.

# Places are in inches from the left and the top, so that they hold when the figure's size changes.
from_left(inches) = inches / width
from_top(inches) = 1 - inches / height
line_height = 0.14
note = ''

finite(v) = v == v && abs(v) < 1e300
log2(v) = log(v) / log(2)
lesser(a, b) = a < b ? a : b
greater(a, b) = a > b ? a : b

# The smallest of 1, 2 and 5 times a power of ten that is at least `size`.
round_step(size) = (decade = 10.**floor(log10(size)), \
                    decade * (size <= decade ? 1 : size <= 2 * decade ? 2 : size <= 5 * decade ? 5 : 10))
signed(n) = sprintf('%s%d', n < 0 ? '−' : '', abs(n))

# For eval, on logarithmic axes: a triangle whose slanted side goes from (x1, y1) to x2 with this slope.
slope_triangle(x1, y1, x2, slope) = (tip_y = y1 * (1. * x2 / x1)**slope, \
    sprintf('set object polygon from %e, %e to %e, %e to %e, %e to %e, %e ', x1, y1, x2, y1, x2, tip_y, x1, y1) . \
    'fillstyle empty border rgb ink linewidth 0.7; ' . \
    sprintf('set label "1" at %e, %e center offset 0, %g; ', sqrt(x1) * sqrt(x2), y1, tip_y > y1 ? -0.5 : 0.5) . \
    sprintf('set label "%g" at %e, %e %s', abs(slope), x2, sqrt(y1) * sqrt(tip_y), \
            x2 > x1 ? 'left offset 0.4, 0' : 'right offset -0.4, 0'))
