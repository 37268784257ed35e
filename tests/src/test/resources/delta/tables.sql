-- Deletion vectors, a checkpoint at version 2, and commits that state their time.
create table sales (id bigint, region string, amount decimal(9,2)) using delta partitioned by (region)
  tblproperties ('delta.enableDeletionVectors' = 'true', 'delta.checkpointInterval' = '2',
    'delta.enableInCommitTimestamps' = 'true');
insert into sales select id, element_at(array('north', 'a b/c%', null), int(id % 3) + 1), id * 1.25 from range(9);
delete from sales where id in (0, 4);
update sales set amount = -1 where id = 3;

-- Columns by physical name, through a rename, a drop, the same name again, and widening.
create table renamed (id int, old string, gone string, nest struct<a: int, b: string>, day date, n int) using delta
  tblproperties ('delta.columnMapping.mode' = 'name', 'delta.enableTypeWidening' = 'true',
    'delta.feature.timestampNtz' = 'supported');
insert into renamed values (1, 'one', 'x', struct(10, 'p'), date '2024-02-29', 7);
alter table renamed rename column old to name;
alter table renamed rename column nest.a to z;
alter table renamed drop column gone;
alter table renamed add column gone string;
alter table renamed alter column id type bigint;
alter table renamed alter column day type timestamp_ntz;
alter table renamed alter column n type decimal(12,2);
insert into renamed values (5000000000, 'two', struct(20, 'q'), timestamp_ntz '2024-03-01 12:00:00', 0.25, 'y');

-- Columns by id, and each type in a file and as a partition.
create table types (id tinyint, small smallint, moment timestamp, bytes binary, list array<struct<n: int>>,
    pairs map<string, float>, flag boolean, day date, at timestamp, local timestamp_ntz, tiny decimal(12,9), ratio double)
  using delta partitioned by (flag, day, at, local, tiny, ratio) tblproperties ('delta.columnMapping.mode' = 'id');
insert into types values
  (1, -300, timestamp '2024-01-02 03:04:05.678901', x'00ff', array(struct(1), null), map('k', 1.5), true, date '1969-12-31',
    timestamp '2024-03-31 02:30:00.000001', timestamp_ntz '2024-03-31 02:30:00', 0.000000001, double('-Infinity')),
  (2, null, null, null, null, null, null, null, null, null, null, null);
