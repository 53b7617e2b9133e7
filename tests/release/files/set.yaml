forms:
  start: &start
    version: 1
    title: Start the run?
    data: {type: object, properties: {}}
    answer: {type: object, required: [go], properties: {go: {type: boolean, default: true}}}
    layout: [{widget: toggle, field: go}]
    example: {}
  stop:
    <<: *start
    title: Stop the run?
