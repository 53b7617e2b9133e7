- id: spread
  question: One trip's length has a standard deviation of 12 minutes. What is that of the average of 36 trips?
  correct: 2
  feedback:
    0.33: That divides by $n$. The spread falls with its square root.
    12: That is the spread of one trip.
  tolerance: 0.05
  explain: $\sigma / \sqrt{n} = 12 / 6 = 2$
- id: halve
  question: To halve the spread of an average, how many times as many trips do you need?
  options: [2, 4, 8]
  correct: 4
  feedback:
    2: That shrinks it by $\sqrt{2}$, or about 1.4.
  explain: $\sqrt{4n} = 2\sqrt{n}$
- id: steadiest
  question: Sort these averages from the steadiest to the least steady.
  correct: ['$n = 100,\ \sigma = 10$', '$n = 4,\ \sigma = 4$', '$n = 16,\ \sigma = 12$']
  ordered: true
  points: 2
  explain: Their spreads are 1, 2 and 3.
