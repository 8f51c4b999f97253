#include "model/table/import/typed_source.h"

#include "model/data/files.h"
#include "model/data/json.h"
#include "model/data/temporal.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/table/import/cell_reader.h"

#include <QFileInfo>

namespace rowcall {
namespace {

constexpr qsizetype rowsPerTypedPage = 50'000;

/// Rows that are converted to their column's type only where that keeps their value.
class TypedSource final : public ImportSource
{
public:
    using Reader = std::function<void(qint64 maxRows, const RowSink &, const std::stop_token &)>;

    TypedSource(const Fields &own, const ImportOptions &options, const Fields &target, Reader reader,
                const QString &scan = {})
        : m_reader(std::move(reader))
    {
        settled = options;
        try {
            for (const Match &match : matchColumns(namesOf(own), target)) {
                const auto &[name, type] = own[match.position];
                m_positions << match.position;
                columns << match.stored.value_or(Field{name, options.types.value(name, type)});
                if (match.stored && type.kind() == Kind::Decimal)
                    checkRoom(*match.stored, 0, type.scale());
            }
        } catch (const Error &error) {
            problem = ImportProblem::of(error);
        }
        if (std::ranges::equal(own, columns, {}, &Field::type, &Field::type))
            m_scan = scan;
    }

    void read(qint64 maxRows, const RowSink &sink, const std::stop_token &stop) const override
    {
        qint64 done = 0;
        m_reader(
            maxRows,
            [&](const RowSet &page) {
                RowSet converted(columns);
                for (qsizetype row = 0; row < page.rowCount() && done < maxRows; ++row, ++done)
                    converted.append(convert(page.row(row), done));
                sink(converted);
            },
            stop);
    }

    QString placeOf(qint64 row) const override { return Tr::tr("Row %1").arg(grouped(row + 1)); }
    QString directScan() const override { return m_scan; }

private:
    Values convert(const Values &given, qint64 row) const
    {
        Values cells;
        for (qsizetype column = 0; column < columns.size(); ++column) {
            const auto &[name, type] = columns[column];
            const Value &cell = given[m_positions[column]];
            try {
                cells.push_back(cell.isNull() || cell.type() == type ? cell
                                                                     : parseUnrounded(toText(cell), type));
            } catch (const Error &error) {
                raiseMisfit(error, placeOf(row), name);
            }
        }
        return cells;
    }

    Reader m_reader;
    QList<qsizetype> m_positions;
    QString m_scan;
};

Values readRecords(const QString &path)
{
    const QByteArray text = readTextFile(path).toUtf8().trimmed();
    const QByteArrayList lines = text.split('\n');
    if (text.startsWith('[') || !lines.first().trimmed().endsWith('}')) {
        const Value json = parseJson(text);
        return json.kind() == Kind::List ? json.parts() : Values{json};
    }
    Values records;
    for (qsizetype line = 0; line < lines.size(); ++line) {
        try {
            if (!lines[line].trimmed().isEmpty())
                records.push_back(parseJson(lines[line]));
        } catch (const Error &error) {
            error.raiseWithin(Tr::tr("Line %1").arg(grouped(line + 1)));
        }
    }
    return records;
}

/// JSON has no dates, so text that is always one is taken for one.
Type typeOfJson(const Value &value)
{
    const std::optional<Value> moment =
        value.kind() == Kind::Text ? parseDateOrTimestamp(toText(value)) : std::nullopt;
    return moment ? moment->type() : value.type().isNested() ? Type::other("JSON") : value.type();
}

Type commonJsonType(const Type &first, const Type &second)
{
    const bool areNumbers =
        first.isNumber() && second.isNumber() && (first.kind() == Kind::Real || second.kind() == Kind::Real);
    return commonType(first, second).value_or(areNumbers ? Type(Kind::Real, 64) : Type(Kind::Text));
}

} // namespace

std::shared_ptr<ImportSource> openParquet(const QString &path, const ImportOptions &options,
                                          const Fields &target, Warehouse &local)
{
    const QString scan =
        "read_parquet(" + quoteString(literalFilePattern(path)) + ", hive_partitioning = false)";
    const std::unique_ptr<Session> session = local.openSession();
    const auto read = [&local, scan](qint64 maxRows, const RowSink &sink, const std::stop_token &stop) {
        const std::unique_ptr<Session> reader = local.openSession();
        const Script firstRows("FROM " + scan + " LIMIT " + QString::number(maxRows));
        reader->forEachPage(reader->execute(firstRows, {}, rowsPerTypedPage, stop), rowsPerTypedPage, stop,
                            sink);
    };
    auto source =
        std::make_shared<TypedSource>(session->columnsOf(scan), options, target, read, "FROM " + scan);
    source->rowCount = qint64(session->query("SELECT count(*) FROM " + scan).rows.cell(0, 0).count());
    return source;
}

std::shared_ptr<ImportSource> openJson(const QString &path, const ImportOptions &options,
                                       const Fields &target)
{
    const Values records = readRecords(path);
    Fields own;
    for (const Value &record : records) {
        if (record.kind() != Kind::Struct)
            throw Error(
                Tr::tr("Each row has to be a JSON object, unlike %1.").arg(abridged(toText(record), 60)));
        for (qsizetype key = 0; const Field &field : record.type().fields()) {
            const Type type = typeOfJson(record.parts()[key++]);
            if (const qsizetype known = indexOf(own, field.name); known >= 0)
                own[known].type = commonJsonType(own[known].type, type);
            else
                own.append({field.name, type});
        }
    }
    if (own.isEmpty())
        throw Error(Tr::tr("The file has no rows."));

    Fields asSpelled = own;
    for (Field &field : asSpelled)
        field.type = Type(Kind::Mixed);
    RowSet rows(asSpelled);
    for (const Value &record : records) {
        Values cells;
        for (const Field &field : std::as_const(own))
            cells.push_back(record.field(field.name) ? *record.field(field.name) : Value());
        rows.append(cells);
    }
    QStringList names;
    for (Field &field : own) {
        names << uniqueName(field.name.trimmed().isEmpty() ? "column" : field.name.trimmed(), names);
        field = {names.last(), roomyType(field.type)};
    }
    auto source = std::make_shared<TypedSource>(
        own, options, target, [rows](qint64, const RowSink &sink, const std::stop_token &) { sink(rows); });
    source->rowCount = rows.rowCount();
    for (const QString &name : std::as_const(names)) {
        if (!options.types.contains(name))
            source->guessedColumns << name;
    }
    return source;
}

} // namespace rowcall
