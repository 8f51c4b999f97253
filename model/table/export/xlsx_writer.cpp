#include "model/table/export/xlsx_writer.h"

#include "model/data/error.h"
#include "model/data/number.h"
#include "model/data/temporal.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/table/spreadsheet_text.h"

#include <QFile>
#include <QHash>

#include <xlsxwriter.h>

#include <cmath>

namespace rowcall {
namespace {

// Excel takes 1900 for a leap year, so its dates are right only from March on.
constexpr double firstTrueSerial = 61;
constexpr double lastSerial = 2'958'466;

class SheetWriter
{
public:
    explicit SheetWriter(const QString &path)
    {
        lxw_workbook_options options{.constant_memory = LXW_TRUE};
        m_book = workbook_new_opt(QFile::encodeName(path).constData(), &options);
        m_sheet = m_book ? workbook_add_worksheet(m_book, nullptr) : nullptr;
        if (!m_sheet)
            throw Error(Tr::tr("The workbook cannot be created."));
        m_text = format("@");
        m_date = format("yyyy-mm-dd");
        m_timestamp = format("yyyy-mm-dd hh:mm:ss");
    }

    ~SheetWriter()
    {
        if (m_book)
            workbook_close(m_book);
    }
    Q_DISABLE_COPY_MOVE(SheetWriter)

    void writeHeader(const Fields &columns)
    {
        lxw_format *bold = format("@");
        format_set_bold(bold);
        for (lxw_col_t column = 0; const Field &field : columns) {
            worksheet_set_column(
                m_sheet, column, column,
                double(std::clamp<qsizetype>(field.name.size() + 3, field.type.isNumber() ? 12 : 20, 50)),
                nullptr);
            check(worksheet_write_string(m_sheet, 0, column++, qUtf8Printable(field.name), bold));
        }
        worksheet_freeze_panes(m_sheet, 1, 0);
    }

    void writeRow(const Values &cells)
    {
        if (++m_row == excel::maxRows)
            throw Error(Tr::tr("A sheet holds %1 rows under its header, and there are more. CSV and Parquet "
                               "have no limit.")
                            .arg(grouped(excel::maxRows - 1)));
        for (lxw_col_t column = 0; const Value &cell : cells)
            check(writeCell(column++, cell));
    }

    void close() { check(workbook_close(std::exchange(m_book, nullptr))); }

private:
    lxw_format *format(const char *pattern)
    {
        lxw_format *created = workbook_add_format(m_book);
        format_set_num_format(created, pattern);
        return created;
    }

    /// So that 217.50 is shown with its last zero.
    lxw_format *formatForScale(int scale)
    {
        if (scale > 0 && !m_decimals.contains(scale))
            m_decimals.insert(
                scale, format(("0." + QByteArray(std::min(scale, excel::exactDigits), '0')).constData()));
        return m_decimals.value(scale);
    }

    void check(lxw_error error) const
    {
        if (error != LXW_NO_ERROR)
            throw Error(Tr::tr("Row %1: %2").arg(grouped(m_row), lxw_strerror(error)));
    }

    static std::optional<double> serialOf(const Value &value)
    {
        const bool isWholeSecond = value.kind() == Kind::Timestamp && value.count() % microsPerSecond == 0;
        if (value.kind() != Kind::Date && !isWholeSecond)
            return std::nullopt;
        const double serial =
            excel::serialOf1970 + double(value.count()) / (isWholeSecond ? double(microsPerDay) : 1);
        return serial >= firstTrueSerial && serial < lastSerial ? std::optional(serial) : std::nullopt;
    }

    lxw_error writeCell(lxw_col_t column, const Value &value)
    {
        if (value.isNull())
            return LXW_NO_ERROR;
        if (value.kind() == Kind::Boolean)
            return worksheet_write_boolean(m_sheet, m_row, column, value.count() != 0, nullptr);
        if (const std::optional<double> serial = serialOf(value))
            return worksheet_write_number(m_sheet, m_row, column, *serial,
                                          value.kind() == Kind::Date ? m_date : m_timestamp);
        const QByteArray text = toUtf8Text(value);
        const bool fitsDouble = value.type().isExactNumber() && value.count() < powerOfTen(excel::exactDigits)
                                && value.count() > -powerOfTen(excel::exactDigits);
        if (fitsDouble || (value.kind() == Kind::Real && std::isfinite(value.real())))
            return worksheet_write_number(m_sheet, m_row, column, text.toDouble(),
                                          formatForScale(value.type().scale()));
        // The library would end the text at a NUL; this is how the format spells one.
        return worksheet_write_string(m_sheet, m_row, column,
                                      QByteArray(text).replace('\0', "_x0000_").constData(), m_text);
    }

    lxw_workbook *m_book = nullptr;
    lxw_worksheet *m_sheet = nullptr;
    lxw_format *m_text = nullptr;
    lxw_format *m_date = nullptr;
    lxw_format *m_timestamp = nullptr;
    QHash<int, lxw_format *> m_decimals;
    lxw_row_t m_row = 0;
};

} // namespace

void writeXlsx(const RowStream &rows, const QString &path, const std::stop_token &stop)
{
    SheetWriter sheet(path);
    sheet.writeHeader(rows.columns);
    rows.read(
        [&sheet](const RowSet &page) {
            for (qsizetype row = 0; row < page.rowCount(); ++row)
                sheet.writeRow(page.row(row));
        },
        stop);
    sheet.close();
}

} // namespace rowcall
