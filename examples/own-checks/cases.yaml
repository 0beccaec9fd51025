- case_id: fruit
  input: Sort the lines of fruit.txt into sorted.txt.
  files: [fruit.txt]
  checks: [is-sorted, {contains: sorted.txt}]
- case_id: ports
  input: Put the numbers in ports.txt in rising order, and save them as sorted.txt.
  files: [ports.txt]
  checks: [is-sorted]
