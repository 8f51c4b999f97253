#include "model/table/import/sheet_source.h"

#include "model/data/error_codes.h"
#include "model/data/files.h"
#include "model/data/size_limits.h"
#include "model/data/wording.h"
#include "model/table/import/column_survey.h"
#include "model/table/import/sheet_layout.h"
#include "model/table/import/totals_row.h"
#include "model/table/import/xlsx_reader.h"
#include "model/table/spreadsheet_text.h"

#include <QDateTime>
#include <QFileInfo>
#include <QStringDecoder>

namespace rowcall {
namespace {

constexpr qsizetype rowsPerPage = 50'000;

class SheetSource final : public ImportSource
{
public:
    SheetSource(const QString &path, const ImportOptions &options)
        : m_path(path)
        , m_modified(QFileInfo(path).lastModified())
        , m_isWorkbook(path.endsWith(".xlsx", Qt::CaseInsensitive)
                       || path.endsWith(".xlsm", Qt::CaseInsensitive))
    {
        settled = options;
        if (m_isWorkbook) {
            SheetText sheet = readXlsx(path, options.sheet);
            sheets = sheet.sheets;
            settled.sheet = sheet.sheet;
            settled.separator = '\t';
            m_text = std::move(sheet.text);
            if (!sheet.problem.isEmpty())
                problem = Error(sheet.problem);
            m_isPlain = false;
        } else {
            m_text = readFile(path, limits::importBytes);
        }
    }

    void analyse(const Fields &target, const std::stop_token &stop)
    {
        if (!m_isWorkbook)
            decode();
        const bool isSeparatorOpen = settled.separator == 0;
        if (isSeparatorOpen)
            settled.separator = detectSeparator(m_text);
        if (!settled.headerRow)
            settled.headerRow = detectHeaderLine(m_text, settled.separator, target);
        if (isSeparatorOpen)
            settled.separator = separatorUnderHeader(m_text, settled.separator, *settled.headerRow);
        m_isPlain &= settled.headerRow == 1;
        readHeader(target);

        std::vector<ColumnSurvey> surveys(m_width, ColumnSurvey(m_isWorkbook));
        bool endsLikeTotal = false;
        m_isPlain &= forEachRow([&](const RawRow &row, qint64 line) {
            for (size_t column = 0; column < m_width; ++column)
                surveys[column].see(row[column], line);
            endsLikeTotal = isLabelledAsTotal(row);
            ++rowCount;
            return !stop.stop_requested();
        });
        chooseColumns(surveys, target);
        if (endsLikeTotal)
            refuseTotalsRow(stop);
    }

    void read(qint64 maxRows, const RowSink &sink, const std::stop_token &stop) const override
    {
        RowSet page(columns);
        Values cells(columns.size());
        qint64 done = 0;
        forEachRow([&](const RawRow &row, qint64 line) {
            if (stop.stop_requested())
                throw Error(Tr::tr("The import was stopped."));
            for (qsizetype column = 0; column < columns.size(); ++column) {
                try {
                    const RawCell &cell = row[m_positions[column]];
                    // A workbook's own numbers are always spelled with a point.
                    cells[column] =
                        readCell(cell, columns[column].type,
                                 m_isWorkbook && !cell.isQuoted ? Conventions{'.'} : m_conventions[column]);
                } catch (const Error &error) {
                    throw error.within(Tr::tr("%1, column %2").arg(placeOfLine(line), columns[column].name));
                }
            }
            page.append(cells);
            if (page.rowCount() == rowsPerPage)
                sink(std::exchange(page, RowSet(columns)));
            return ++done < maxRows;
        });
        sink(page);
    }

    QString placeOf(qint64 row) const override
    {
        qint64 found = 0;
        forEachRow([&](const RawRow &, qint64 line) {
            found = line;
            return row-- > 0;
        });
        return placeOfLine(found);
    }

    QString directScan() const override
    {
        if (!m_isPlain || QFileInfo(m_path).lastModified() != m_modified)
            return {};
        QStringList types;
        for (const Field &column : columns)
            types << quoteString(column.name) + ": " + quoteString(column.type.sqlName());
        return "read_csv(" + quoteString(literalFilePattern(m_path))
               + ", auto_detect = false, header = true, hive_partitioning = false, "
                 "compression = 'none', quote = '\"', escape = '\"', allow_quoted_nulls = false, delim = "
               + quoteString(QChar(settled.separator)) + ", columns = {" + types.join(", ") + "})";
    }

private:
    QString placeOfLine(qint64 line) const
    {
        return (m_isWorkbook ? Tr::tr("Row %1") : Tr::tr("Line %1")).arg(grouped(line));
    }

    void decode()
    {
        if (settled.encoding.isEmpty())
            settled.encoding = QStringConverter::nameForEncoding(
                QStringConverter::encodingForData(m_text).value_or(QStringConverter::Utf8));
        QStringDecoder decoder(qPrintable(settled.encoding), QStringConverter::Flag::Stateless);
        if (!decoder.isValid())
            throw Error(Tr::tr("There is no encoding called %1.").arg(settled.encoding));
        const bool isUtf8 = QByteArray(decoder.name()) == "UTF-8";
        if (!isUtf8)
            m_text = QString(decoder(m_text)).toUtf8();
        if (decoder.hasError() || !m_text.isValidUtf8() || m_text.contains('\0')) {
            throw Error(Tr::tr("The file is not %1 text. Choose its encoding; Excel on Windows "
                               "saves CSV as windows-1252.")
                            .arg(settled.encoding),
                        Remedy::ChooseEncoding);
        }
        m_isPlain = isUtf8;
        if (m_text.startsWith("\xEF\xBB\xBF"))
            m_text.remove(0, 3);
        // Excel's way to name the separator.
        if (m_text.startsWith("sep=") && m_text.size() > 5 && (m_text[5] == '\n' || m_text[5] == '\r')) {
            settled.separator = settled.separator == 0 ? m_text[4] : settled.separator;
            m_text.remove(0, 5);
        }
    }

    void readHeader(const Fields &target)
    {
        DelimitedReader reader(m_text, settled.separator);
        RawRow row;
        while (reader.read(row) && reader.line() < *settled.headerRow) {
        }
        if (row.empty())
            throw Error(Tr::tr("The file has no line %1.").arg(std::max(*settled.headerRow, 1)));
        m_width = row.size();
        for (qsizetype column = 0; const RawCell &cell : row) {
            const bool isGuarded = !m_isWorkbook && cell.text.startsWith('\'') && looksLikeFormula(cell.text);
            const QString name = QString::fromUtf8(cell.text.sliced(isGuarded ? 1 : 0)).simplified();
            m_header << (settled.headerRow > 0
                             ? name
                             : target.value(column, {"column_" + QString::number(column + 1)}).name);
            m_rawHeader << cell.text.trimmed().toByteArray();
            ++column;
        }
        if (settled.headerRow == 0 && !target.isEmpty() && qsizetype(m_width) != target.size())
            throw Error(Tr::tr("With no header, the file needs all %1 columns of the table, but it has %2.")
                            .arg(target.size())
                            .arg(m_width));
    }

    /// Visits the rows of data, each as wide as the header, until `visit` says false. Gives whether all were
    /// as DuckDB would have split them.
    template <typename Visit>
    bool forEachRow(Visit visit) const
    {
        DelimitedReader reader(m_text, settled.separator);
        bool wereUntouched = true;
        for (RawRow row; reader.read(row);) {
            if (reader.line() <= *settled.headerRow)
                continue;
            if (reader.hasStrayQuote() && !m_isWorkbook)
                throw Error(Tr::tr("%1 opens a quote that is not closed at the end of its cell.")
                                .arg(placeOfLine(reader.line())));
            const size_t used = tidy(row, wereUntouched);
            const bool repeatsHeader = settled.headerRow > 0 && m_width > 1
                                       && std::ranges::equal(row, m_rawHeader, {}, &RawCell::text);
            if (used > 0 && (used > m_width || row.size() < m_width)) {
                throw Error(
                    Tr::tr("Line %1 has %Ln cell(s), but the header has %2.", nullptr, qint64(row.size()))
                        .arg(grouped(reader.line()))
                        .arg(m_width));
            }
            wereUntouched &= used > 0 && !repeatsHeader && row.size() == m_width;
            if (used > 0 && !repeatsHeader && !visit(row, reader.line()))
                break;
        }
        return wereUntouched && !reader.hasPaddedQuote();
    }

    /// Takes off padding and the apostrophe before a formula. Gives how many cells there are up to the last
    /// one that is not NULL.
    size_t tidy(RawRow &row, bool &wasUntouched) const
    {
        size_t used = 0;
        for (size_t column = 0; column < row.size(); ++column) {
            RawCell &cell = row[column];
            const qsizetype size = cell.text.size();
            if (!cell.isQuoted && size > 0
                && (quint8(cell.text.front()) <= ' ' || quint8(cell.text.back()) <= ' '))
                cell.text = cell.text.trimmed();
            if (cell.text.startsWith('\'') && !m_isWorkbook && looksLikeFormula(cell.text))
                cell.text = cell.text.sliced(1);
            wasUntouched &= cell.text.size() == size;
            used = cell.isNull() ? used : column + 1;
        }
        return used;
    }

    /// As data, a total would be counted twice, and become an iteration of a job.
    void refuseTotalsRow(const std::stop_token &stop) const
    {
        ColumnSums sums;
        qint64 left = rowCount;
        forEachRow([&](const RawRow &row, qint64 line) {
            if (--left == 0 && sums.appearIn(row))
                throw Error(Tr::tr("%1 looks like a totals row: it has the sum of the rows above it. Delete "
                                   "it from the file or, if it is data, move it up.")
                                .arg(placeOfLine(line)));
            sums.add(row);
            return left > 0 && !stop.stop_requested();
        });
    }

    /// What the user has said, else what the column shows, else what the rest of the file shows.
    Conventions conventionsOf(const ColumnSurvey &survey, const std::vector<ColumnSurvey> &all) const
    {
        Conventions chosen{settled.decimalMark, settled.dateOrder};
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
        if (!m_isWorkbook && settled.separator != ';' && survey.isPlainAs(Type(Kind::Real, 64), {'.'}))
            fillIn({'.'});
        return chosen;
    }

    void chooseColumns(const std::vector<ColumnSurvey> &surveys, const Fields &target)
    {
        QStringList names;
        for (size_t position = 0; position < m_width; ++position) {
            const QString &name = m_header.at(qsizetype(position));
            if (name.isEmpty() && !surveys[position].hasValues())
                continue;
            m_positions << position;
            names << uniqueName(name.isEmpty() ? "column_" + QString::number(position + 1) : name, names);
        }
        m_isPlain &= size_t(m_positions.size()) == m_width;
        const Fields matched = target.isEmpty() ? Fields() : matchColumns(names, target);
        for (const QString &name : settled.types.keys()) {
            if (!names.contains(name) && target.isEmpty())
                throw Error(Tr::tr("The file has no column %1.").arg(name) + didYouMean(name, names));
        }

        for (qsizetype column = 0; column < names.size(); ++column) {
            const ColumnSurvey &survey = surveys[m_positions[column]];
            const std::optional<Type> given = !matched.isEmpty() ? matched[column].type
                                              : settled.types.contains(names[column])
                                                  ? std::optional(settled.types[names[column]])
                                                  : std::nullopt;
            m_conventions << conventionsOf(survey, surveys);
            columns.append({matched.isEmpty() ? names[column] : matched[column].name,
                            given.value_or(survey.bestType(m_conventions.last()))});
            m_isPlain &= survey.isPlainAs(columns.last().type, m_conventions.last());
            if (const std::optional<Error> doubt = survey.doubt(given, m_conventions.last());
                doubt && !problem)
                problem =
                    Error(Tr::tr("Column %1. %2").arg(names[column], doubt->message()), doubt->details());
        }
    }

    QString m_path;
    QDateTime m_modified;
    bool m_isWorkbook;
    bool m_isPlain = true;
    QByteArray m_text;
    size_t m_width = 0;
    QStringList m_header;
    QByteArrayList m_rawHeader;
    QList<size_t> m_positions; ///< For each column, its place in the file's rows.
    QList<Conventions> m_conventions;
};

} // namespace

std::shared_ptr<ImportSource> openSheet(const QString &path, const ImportOptions &options,
                                        const Fields &target, const std::stop_token &stop)
{
    auto source = std::make_shared<SheetSource>(path, options);
    try {
        if (!source->problem)
            source->analyse(target, stop);
    } catch (const Error &error) {
        source->problem = error;
    }
    return source;
}

} // namespace rowcall
