# ---- House style
width = 3.4     # inches: one column of a two-column journal
height = 2.6
dpi = 300
font = 'Helvetica,8'
formats = 'pdf png'

# Hues of Okabe and Ito, which color-blind readers can tell apart. Marks and dashes do the same in gray.
set linetype 1 linecolor rgb '#0072B2' linewidth 1.3 dashtype solid pointtype 7 pointsize 0.4
set linetype 2 linecolor rgb '#D55E00' linewidth 1.3 dashtype (6, 3) pointtype 4 pointsize 0.75
set linetype 3 linecolor rgb '#009E73' linewidth 1.3 dashtype (1.5, 2.5) pointtype 8 pointsize 0.9
ink = '#222222'
faint = '#777777'
style_of(k) = backend[k] eq 'reference' ? 1 : backend[k] eq 'opencl' ? 2 : 3

# Viridis, whose lightness rises steadily.
set palette defined (0 '#440154', 1 '#414487', 2 '#2A788E', 3 '#22A884', 4 '#7AD151', 5 '#FDE725')

set encoding utf8
set border linewidth 0.7
set tics scale 0.6, 0.3
set xtics offset 0, 0.2
set ytics offset 0.4, 0
set grid linetype 1 linecolor rgb '#E4E4E4' linewidth 0.5 dashtype solid
set key outside top center horizontal Left reverse samplen 2.2

data = figure.'.csv'
set datafile separator comma

# Both terminals get one canvas, so that both pictures have one layout. pbdcheck sets `unfinished`, and
# renames a picture once it is whole.
if (!exists('unfinished')) { unfinished = '' }
pdf_terminal(w, h) = sprintf('pdfcairo size %gin, %gin font "%s" fontscale 0.75', w, h, font)
png_terminal(w, h) = sprintf('pngcairo size %d, %d font "%s" fontscale %g linewidth %g pointscale %g', \
                             int(w * dpi), int(h * dpi), font, dpi / 96., dpi / 144., dpi / 72.)
open(format) = sprintf('set terminal %s; set output "%s.%s%s"', \
    format eq 'png' ? png_terminal(width, height) : pdf_terminal(width, height), figure, format, unfinished)
