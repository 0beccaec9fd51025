name: sorting
version: "1"
extends: yiheng
indicators:
  task_completion: {weight: 3}
  overall_latency: {range: [0, 2]}
  first_token_latency: null
  tokens_consumed: null
