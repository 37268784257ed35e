# Clicks to sessions. A session ends after 30 idle minutes, or at midnight where the user is.
steps:
  - name: clicks
    template: group
    parameters:
      input: ${here}/tagged-clicks.jsonl
      add:
        - day = (time at time zone zone)::date
        - search = nullif(url_decode(regexp_extract(url, '[?&]q=([^&]*)', 1)), '')
      by: user,day
      order: time:date
      window: session = session(time, 30m)
  - name: sessions
    template: group
    parameters:
      input: {step: clicks}
      by: user,day,session
      agg:
        - clicks = count
        - from_ads = count(*) filter (where list_contains(tags, 'ad'))
        - search = min(search)
      format: csv
