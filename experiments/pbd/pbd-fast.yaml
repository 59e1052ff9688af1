format: 1
summary: two discs that cross several periods in one step
quick: true
model: pbd
dimension: 2
box: {size: [8, 8]}
particles:
  list:
    - {x: 2.1, y: 6.7, fx: 19.3}
    - {x: 5.6, y: 1.2, fx: -17.4, fy: 0.2}
    # A slow pair across the seam.
    - {x: 7.4, y: 4, fx: 0.3}
    - {x: 0.7, y: 4.1, fx: -0.2}
time: {end: 4, step: 1}
checks:
  - translation
