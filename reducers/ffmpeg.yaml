name: ffmpeg
about: FFmpeg
commands: [ffmpeg|ffprobe]
# Metadata, and what a filter measures, may be what was asked for.
syntax:
  ffmpeg|ffprobe:
    longFlags: true
    guard: {actsIf: '^-y$'}
output: answer
finishes: true
detect: 'ff(?:mpeg|probe) version \S+ Copyright'
patterns:
  outcome: '^(?:Input|Output) #\d|^ +(?:Duration: |Stream #\d+:\d+\S*: )|^frame=.* Lsize=|^Conversion failed!'
  routine:
    - '^ {2}(?:built with |configuration: --|lib(?:av|sw|postproc)\w* +\d)|^frame= *\d+ fps=|^Press \[q\] to stop'
    # The statistics of libx264, read without their bracketed prefix.
    - '^(?:using cpu capabilities: |264 - core \d|frame [IPB]:\d+ +Avg QP|consecutive B-frames: |mb [IPB] {2}I16|8x8 transform intra|coded y,u\S+ intra|i(?:16|8c?|4) (?:v,h,dc|dc,h,v),|Weighted P-Frames: |ref [PB] L[01]: )'
