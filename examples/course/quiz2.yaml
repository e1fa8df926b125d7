title: Quiz 2
due: 2030-09-21 23:59
timezone: America/Chicago
late: 10% per day
questions:
  - {id: one-count, template: poisson/contribution, points: 4}
  - {id: total, template: poisson/total, points: 10}
  - {id: compare, template: poisson/ratio, points: 6}
