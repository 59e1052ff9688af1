load 'common/history_samples.gp'
load 'common/log_range.gp'
do for [i = 1:|times|] {
    if (in_use(i)) { unused = see(values[i]) + (finite(limits[i]) ? see(limits[i]) : 0) }
}
most_tics = 7
load 'common/log_axis.gp'
load 'common/history_plot.gp'
