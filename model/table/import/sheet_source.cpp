#include "model/table/import/sheet_source.h"

#include "model/data/wording.h"
#include "model/table/import/cell_reader.h"
#include "model/table/import/extra_rows.h"
#include "model/table/import/sheet_layout.h"
#include "model/table/import/text_file.h"
#include "model/table/import/workbook/workbook.h"

#include <QDateTime>
#include <QFileInfo>

namespace rowcall {

namespace {

constexpr qsizetype rowsPerPage = 50'000;

using Surveys = std::vector<ColumnSurvey>;

class SheetSource final : public ImportSource
{
public:
    SheetSource(const QString &path, const ImportOptions &options)
        : m_path(path)
        , m_modified(QFileInfo(path).lastModified())
    {
        settled = options;
    }

    void analyse(const Fields &target, const std::stop_token &stop)
    {
        readText();
        settleLayout(target);
        chooseColumns(surveyData(stop), target);
    }

    void read(qint64 maxRows, const RowSink &sink, const std::stop_token &stop) const override
    {
        RowSet page(columns);
        Values cells(columns.size());
        qint64 done = 0;
        m_rows->forEach([&](const SheetRow &row) {
            if (stop.stop_requested())
                throw importStopped();
            if (done++ == maxRows)
                return false;
            for (qsizetype column = 0; column < columns.size(); ++column)
                cells[column] = valueIn(row, column);
            page.append(cells);
            if (page.rowCount() == rowsPerPage)
                sink(std::exchange(page, RowSet(columns)));
            return true;
        });
        sink(page);
    }

    QString placeOf(qint64 index) const override
    {
        qint64 line = 0;
        m_rows->forEach([&](const SheetRow &row) {
            line = row.line;
            return index-- > 0;
        });
        return m_sheet.placeOf(line);
    }

    RowSet linesAround(qint64 line) const override
    {
        return m_sheet.text.isEmpty() ? RowSet() : m_sheet.linesAround(line, settled.separator);
    }

    QString directScan() const override
    {
        return QFileInfo(m_path).lastModified() == m_modified ? m_directScan : QString();
    }

private:
    void readText()
    {
        if (formatOfFile(m_path) != FileFormat::Workbook) {
            m_sheet = readDelimitedFile(m_path, settled);
            return;
        }
        m_sheet = readWorkbook(m_path, settled.sheet);
        sheets = m_sheet.sheets;
        const bool isGuess = std::exchange(settled.sheet, m_sheet.sheet).isEmpty();
        if (m_sheet.problem)
            m_sheet.problem->raise();
        if (sheets.size() > 1 && isGuess)
            notices.append({Tr::tr("The sheet %1 is read, and no other.").arg(m_sheet.sheet), {}, "sheet"});
        settled.separator = '\t';
    }

    void settleLayout(const Fields &target)
    {
        const bool isSeparatorOpen = settled.separator == 0;
        if (isSeparatorOpen)
            settled.separator = detectSeparator(m_sheet);
        if (!settled.headerRow) {
            settled.headerRow = detectHeaderLine(m_sheet, settled, target);
            if (settled.headerRow > 1)
                notices.append(
                    {(m_sheet.isWorkbook
                          ? Tr::tr("Row %1 is taken for the header, and what is above it is left out.")
                          : Tr::tr("Line %1 is taken for the header, and what is above it is left out."))
                         .arg(*settled.headerRow),
                     {},
                     "header_row"});
        }
        if (isSeparatorOpen)
            settled.separator = separatorUnderHeader(m_sheet, settled);
        m_rows = std::make_unique<SheetRows>(m_sheet, settled);
        if (settled.headerRow == 0 && !target.isEmpty() && m_rows->names().size() != target.size())
            throw Error(Tr::tr("With no header, the file needs all %1 columns of the table, but it has %2.")
                            .arg(target.size())
                            .arg(m_rows->width()));
        if (const int line = detectUnitsLine(m_sheet, settled); line > 0) {
            m_rows->leaveOut({line});
            notices.append(
                {m_sheet.errorAt(line, Tr::tr("This is taken for a row of units, and left out.")).message(),
                 {{Tr::tr("Import it as data"), "units_row", "keep"}}});
        }
    }

    /// Most files are data throughout, and take one pass.
    Surveys surveyData(const std::stop_token &stop)
    {
        Pass pass = survey(stop);
        const auto leaveOut = [&](const QList<qint64> &lines) {
            m_rows->leaveOut(lines);
            if (!lines.isEmpty())
                pass = survey(stop);
        };
        leaveOut(pass.extras->footer(notices));
        leaveOut(pass.extras->totals(notices, stop));
        leaveOut(pass.extras->hidden(notices));
        if (pass.flaw)
            throw ImportProblem(Error(pass.flaw->message(), ErrorDetails{.place = {.line = pass.flawLine}}),
                                pass.flaw->choices + pass.extras->choicesToEndAt(pass.flawLine));
        return std::move(pass.columns);
    }

    struct Pass
    {
        Surveys columns;
        std::unique_ptr<ExtraRows> extras;
        std::optional<ImportProblem> flaw;
        qint64 flawLine = 0;
    };

    Pass survey(const std::stop_token &stop)
    {
        Pass pass{Surveys(m_rows->width(), ColumnSurvey(m_sheet)),
                  std::make_unique<ExtraRows>(*m_rows, settled)};
        rowCount = 0;
        m_areRowsAsStored = m_rows->forEach([&](const SheetRow &row) {
            if (!pass.flaw) {
                pass.flaw = m_rows->flawIn(row);
                pass.flawLine = row.line;
            }
            for (size_t column = 0; column < pass.columns.size(); ++column)
                pass.columns[column].see(row.cells[column], row.line);
            pass.extras->see(row);
            ++rowCount;
            return !stop.stop_requested();
        });
        if (stop.stop_requested())
            throw importStopped();
        return pass;
    }

    /// What the user has said, else what the column shows, else what the rest of the file shows.
    Conventions conventionsOf(const ColumnSurvey &survey, const Surveys &all) const
    {
        Conventions chosen{settled.decimalMark, settled.dateOrder, settled.century,
                           survey.evidence().currency};
        const auto fillIn = [&chosen](const Conventions &shown) {
            chosen.decimalMark = chosen.decimalMark == 0 ? shown.decimalMark : chosen.decimalMark;
            chosen.dateOrder = chosen.dateOrder == DateOrder::Unknown ? shown.dateOrder : chosen.dateOrder;
        };
        fillIn(survey.evidence());
        for (const ColumnSurvey &other : all)
            fillIn({other.mayBeDottedCodes() ? char(0) : other.evidence().decimalMark,
                    other.evidence().dateOrder});
        // Where numbers have a decimal comma, the separator is a semicolon; elsewhere 1.250 is a fraction.
        // A workbook has no separator to tell by.
        const ColumnSurvey::Numbers &withPoint = survey.numbersUnder('.');
        if (!m_sheet.isWorkbook && settled.separator != ';' && withPoint.hold && !withPoint.areGrouped)
            fillIn({'.'});
        return chosen;
    }

    void chooseColumns(const Surveys &surveys, const Fields &target)
    {
        QStringList names;
        QList<size_t> positions;
        for (size_t position = 0; position < surveys.size(); ++position) {
            const auto index = qsizetype(position);
            QString name = settled.headerRow == 0 ? target.value(index).name : m_rows->names().at(index);
            if (name.isEmpty() && !surveys[position].hasCells())
                continue;
            name = name.isEmpty() ? m_rows->namesAbove().value(index) : name;
            positions << position;
            names << uniqueName(name.isEmpty() ? "column_" + QString::number(position + 1) : name, names);
        }
        if (names.isEmpty())
            throw Error(Tr::tr("The file is empty."));
        for (const Match &match : matchColumns(names, target)) {
            m_positions << positions[match.position];
            addColumn(names[match.position], match.stored, surveys[m_positions.last()], surveys);
        }
        if (m_sheet.isAsStored && m_areRowsAsStored && settled.headerRow == 1)
            m_directScan = scanOf(surveys);
    }

    void addColumn(const QString &name, const std::optional<Field> &stored, const ColumnSurvey &survey,
                   const Surveys &all)
    {
        const Conventions &conventions = m_conventions.emplace_back(conventionsOf(survey, all));
        const std::optional<Type> given = stored                         ? stored->type
                                          : settled.types.contains(name) ? std::optional(settled.types[name])
                                                                         : std::nullopt;
        columns.append({stored ? stored->name : name, given.value_or(survey.bestType(conventions))});
        if (!given)
            guessedColumns << name;
        if (const ColumnSurvey::Numbers &numbers = survey.numbersUnder(conventions.decimalMark);
            stored && numbers.hold && !numbers.haveExponent)
            checkRoom(*stored, numbers.wholeDigits,
                      numbers.places > stored->type.scale() ? numbers.scale : 0);
        notices << survey.notices(name, given, conventions);
        if (!problem)
            problem = survey.doubt(name, given, conventions);
    }

    QString scanOf(const Surveys &surveys) const
    {
        QStringList typesInFile(qsizetype(surveys.size()), "VARCHAR");
        QStringList items;
        for (qsizetype column = 0; column < columns.size(); ++column) {
            const Type &type = columns[column].type;
            const size_t position = m_positions[column];
            const QString name = 'c' + QString::number(position);
            const QString reading = surveys[position].directReading(name, type, m_conventions[column]);
            if (reading.isEmpty())
                return {};
            if (reading == name)
                typesInFile[qsizetype(position)] = type.sqlName();
            items << (reading == name ? name : "CAST(" + reading + " AS " + type.sqlName() + ')');
        }
        for (qsizetype position = 0; QString & type : typesInFile)
            type = QString("'c%1': %2").arg(position++).arg(quoteString(type));
        return "SELECT " + items.join(", ") + " FROM read_csv(" + quoteString(literalFilePattern(m_path))
               + ", auto_detect = false, header = true, hive_partitioning = false, "
                 "compression = 'none', quote = '\"', escape = '\"', allow_quoted_nulls = false, delim = "
               + quoteString(QChar(settled.separator)) + ", columns = {" + typesInFile.join(", ") + "})";
    }

    Value valueIn(const SheetRow &row, qsizetype column) const
    {
        static const Conventions ofWorkbooks{'.'};
        const RawCell &cell = row.cells[m_positions[column]];
        try {
            return readCell(cell, columns[column].type,
                            m_sheet.isWorkbook && !cell.isQuoted ? ofWorkbooks : m_conventions[column]);
        } catch (const Error &error) {
            raiseMisfit(error, m_sheet.placeOf(row.line), columns[column].name);
        }
    }

    QString m_path;
    QDateTime m_modified;
    SheetText m_sheet;
    std::unique_ptr<SheetRows> m_rows;
    bool m_areRowsAsStored = false;
    QList<size_t> m_positions; ///< For each column, its place in the file's rows.
    QList<Conventions> m_conventions;
    QString m_directScan;
};

} // namespace

std::shared_ptr<ImportSource> openSheet(const QString &path, const ImportOptions &options,
                                        const Fields &target, const std::stop_token &stop)
{
    auto source = std::make_shared<SheetSource>(path, options);
    try {
        source->analyse(target, stop);
    } catch (const Error &error) {
        // It may be the wrong sheet.
        const bool isSheetAGuess = source->sheets.size() > 1 && options.sheet.isEmpty();
        source->problem =
            ImportProblem(isSheetAGuess ? error.within(Tr::tr("Sheet %1").arg(source->settled.sheet)) : error,
                          ImportProblem::of(error).choices);
    }
    return source;
}

} // namespace rowcall
