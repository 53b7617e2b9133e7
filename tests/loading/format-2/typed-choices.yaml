askforms: 2
version: 1
title: Settings for the sweep
data:
  type: object
  required: [runs]
  properties:
    runs: {type: array, items: {type: object}}
answer:
  type: object
  required: [depth, sizes, runs]
  properties:
    depth: {type: string, enum: [None, "5", auto]}
    sure: {type: boolean}
    sizes: {type: array, items: {type: string, enum: ["8", "16"]}, minItems: 1}
    runs:
      type: array
      items:
        type: object
        required: [id, verdict]
        properties:
          id: {type: string}
          verdict: {type: string, enum: ["true", "0.5", unsure]}
layout:
  - {widget: select, field: depth, values: {None: null, 5: 5}}
  - {widget: toggle, field: sure, when: {depth: None}}
  - {widget: multiselect, field: sizes, values: {8: 8, 16: 16}}
  - {widget: review-list, field: runs, bind: data.runs, values: {true: true, 0.5: 0.5}}
example:
  runs: [{id: a}]
