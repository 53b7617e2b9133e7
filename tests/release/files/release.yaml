version: 3
title: Ship this release?
data:
  type: object
  properties:
    notes: {type: string}
answer:
  type: object
  required: [verdict]
  properties:
    verdict: {type: string, enum: [ship, hold]}
    canary: {type: integer, enum: [5, 10, 50], default: 5}
layout:
  - {widget: markdown, bind: data.notes}
  - {widget: select, field: verdict}
  - widget: select
    field: canary
    labels: {5: A few, 10: A tenth, 50: Half}
    when: {verdict: ship}
example:
  notes: Fixes the export.
