# Fixed-width weather records to sorted, block-compressed SequenceFiles, keyed by temperature.
#
#   joist template run examples/weather.yaml --set output=weather-sorted
template: sort
parameters:
  input: ${here}/weather.txt
  # Temperature is in tenths of a degree Celsius, and pressure in tenths of a hectopascal.
  layout: station:1-10,date:11-18,temperature:19-23,pressure:24-28
  # +9999 stands for a failed reading.
  where: temperature != +9999
  key: temperature:int
  value: line
  key-class: IntWritable
  format: seq
  codec: gzip
  compression: block
  partitions: 2
  output: weather-sorted
