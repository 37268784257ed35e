package dev.joist.iceberg;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.ReplaceSortOrder;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/** A table's columns, partitioning and sort order, as it has them or as a job is to leave them. */
record Definition(Types.StructType columns, List<LayoutField> partitioning, List<LayoutField> order)
    implements Serializable {
  static Definition of(Table table) {
    Schema schema = table.schema();
    return new Definition(
        schema.asStruct(),
        table.spec().fields().stream()
            .filter(field -> !field.transform().isVoid())
            .map(
                field ->
                    LayoutField.partition(
                        field.transform().toString(), schema.findColumnName(field.sourceId())))
            .toList(),
        table.sortOrder().fields().stream()
            .map(
                field ->
                    new LayoutField(
                        field.transform().toString(),
                        schema.findColumnName(field.sourceId()),
                        field.direction(),
                        field.nullOrder()))
            .toList());
  }

  Schema schema() {
    return new Schema(columns.fields());
  }

  Definition partitionedBy(List<LayoutField> terms) {
    return Set.copyOf(terms).equals(Set.copyOf(partitioning))
        ? this
        : new Definition(columns, terms, order);
  }

  /** An order that differs only in the place of its nulls is no reason to change a table. */
  Definition sortedBy(List<LayoutField> terms) {
    return LayoutField.describe(terms).equals(LayoutField.describe(order))
        ? this
        : new Definition(columns, partitioning, terms);
  }

  /** With more columns at the end, whose ids the table will choose. */
  Definition adding(List<Types.NestedField> more) {
    AtomicInteger lastId = new AtomicInteger(schema().highestFieldId());
    List<Types.NestedField> all = new ArrayList<>(columns.fields());
    all.addAll(
        TypeUtil.assignFreshIds(Types.StructType.of(more), lastId::incrementAndGet)
            .asStructType()
            .fields());
    return new Definition(Types.StructType.of(all), partitioning, order);
  }

  /** Describes a new table. */
  Catalog.TableBuilder build(Catalog catalog, TableName name) {
    Schema schema = schema();
    PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
    partitioning.forEach(term -> term.addTo(spec));
    SortOrder.Builder sorted = SortOrder.builderFor(schema);
    order.forEach(term -> term.addTo(sorted));
    return catalog
        .buildTable(name.identifier(), schema)
        .withPartitionSpec(spec.build())
        .withSortOrder(sorted.build());
  }

  /** Changes a table, within a transaction, so that it has this definition. */
  void applyTo(Transaction transaction) {
    Definition old = of(transaction.table());
    if (!old.columns.equals(columns)) {
      UpdateSchema update = transaction.updateSchema();
      columns.fields().stream()
          .skip(old.columns.fields().size())
          .forEach(field -> update.addColumn(null, field.name(), field.type()));
      update.commit();
    }
    if (!old.partitioning.equals(partitioning)) {
      UpdatePartitionSpec update = transaction.updateSpec();
      old.partitioning.stream()
          .filter(term -> !partitioning.contains(term))
          .forEach(term -> update.removeField(term.unbound()));
      partitioning.stream()
          .filter(term -> !old.partitioning.contains(term))
          .forEach(term -> update.addField(term.unbound()));
      update.commit();
    }
    if (!old.order.equals(order)) {
      ReplaceSortOrder update = transaction.replaceSortOrder();
      order.forEach(term -> term.addTo(update));
      update.commit();
    }
  }
}
