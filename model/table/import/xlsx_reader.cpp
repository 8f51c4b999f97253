#include "model/table/import/xlsx_reader.h"

#include "model/data/error.h"
#include "model/data/size_limits.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/table/delimited_text.h"

#include <QDate>
#include <QFileInfo>
#include <QRegularExpression>

#include <ixion/cell_access.hpp>
#include <ixion/model_context.hpp>
#include <orcus/orcus_xlsx.hpp>
#include <orcus/spreadsheet/document.hpp>
#include <orcus/spreadsheet/factory.hpp>
#include <orcus/spreadsheet/sheet.hpp>
#include <orcus/spreadsheet/styles.hpp>

#include <cmath>

namespace rowcall {
namespace {

namespace sheets = orcus::spreadsheet;

constexpr sheets::range_size_t sheetSize{1'048'576, 16'384};
constexpr qint64 maxCells = 100'000'000;
constexpr qint64 millisPerDay = 86'400'000;
constexpr int shownDigits = 15;

/// What a cell's number format says about its number.
struct NumberLook
{
    bool hasDate = false;
    bool hasTime = false;
    qsizetype paddedDigits = 0; ///< As in 00000, which is how postcodes keep their zeros.
};

NumberLook lookOf(const sheets::styles &styles, size_t cellFormat)
{
    const sheets::cell_format_t *format = styles.get_cell_format(cellFormat);
    const size_t id = format ? format->number_format : 0;
    for (size_t index = 0; index < styles.get_number_format_count(); ++index) {
        const sheets::number_format_t &custom = *styles.get_number_format(index);
        if (custom.identifier != id || custom.format_string.empty())
            continue;
        static const QRegularExpression decoration(R"("[^"]*"|\\.|\[[^]hms][^]]*\]|[_*].|general)");
        const QString code = QString::fromUtf8(custom.format_string).toLower().remove(decoration);
        const bool hasTime = code.contains('h') || code.contains('s');
        return {code.contains('y') || code.contains('d') || (code.contains('m') && !hasTime), hasTime,
                code.count('0') == code.size() ? code.size() : 0};
    }
    // The formats that a file may use by number alone.
    const auto within = [id](size_t first, size_t last) { return id >= first && id <= last; };
    return {within(14, 17) || id == 22 || within(27, 31) || within(34, 36) || within(50, 58),
            within(18, 22) || within(32, 33) || within(45, 47)};
}

QByteArray numberText(double number, const NumberLook &look, const orcus::date_time_t &origin)
{
    const bool isClock = look.hasTime && !look.hasDate && number >= 0 && number < 1;
    if (isClock)
        return toUtf8Text(
            Value::fromCount(Type(Kind::Time), Int128(std::llround(number * millisPerDay)) * 1000));
    if (look.hasDate && qAbs(number) < 3e6) {
        const qint64 originDays = QDate(1970, 1, 1).daysTo(QDate(origin.year, origin.month, origin.day));
        const qint64 millis = std::llround(number * millisPerDay) + originDays * millisPerDay;
        const bool isDay = millis % millisPerDay == 0 && !look.hasTime;
        return toUtf8Text(isDay ? Value::fromCount(Type(Kind::Date), millis / millisPerDay)
                                : Value::fromCount(Type(Kind::Timestamp), Int128(millis) * 1000));
    }
    // Excel shows 15 digits. Those beyond are the noise of its arithmetic, as in 0.30000000000000004.
    if (number == std::floor(number) && qAbs(number) < 0x1p53)
        return QByteArray::number(qint64(number)).rightJustified(number < 0 ? 0 : look.paddedDigits, '0');
    return QByteArray::number(number, 'g', shownDigits);
}

QByteArray sheetText(const sheets::document &book, const sheets::sheet &sheet)
{
    const ixion::abs_range_t range = sheet.get_data_range();
    if (!range.valid())
        return {};
    if (const qint64 cells = qint64(range.last.row + 1) * (range.last.column + 1); cells > maxCells)
        throw Error(
            Tr::tr("The sheet spans %1 cells; the limit is %2.").arg(grouped(cells), grouped(maxCells)));
    QHash<size_t, NumberLook> looks;
    QByteArray text;
    for (int row = 0; row <= range.last.row; ++row) {
        for (int column = range.first.column; column <= range.last.column; ++column) {
            const ixion::cell_access cell =
                book.get_model_context().get_cell_access({sheet.get_index(), row, column});
            const ixion::cell_value_t type = cell.get_value_type();
            if (type == ixion::cell_value_t::numeric) {
                const size_t format = sheet.get_cell_format(row, column);
                if (!looks.contains(format))
                    looks.insert(format, lookOf(book.get_styles(), format));
                text += numberText(cell.get_numeric_value(), looks[format], book.get_origin_date());
            } else if (type == ixion::cell_value_t::boolean) {
                text += cell.get_boolean_value() ? "true" : "false";
            } else if (type == ixion::cell_value_t::string && !cell.get_string_value().empty()) {
                appendDelimited(text, QString::fromUtf8(cell.get_string_value()), '\t');
            } else if (type == ixion::cell_value_t::error) {
                text += ixion::get_formula_error_name(cell.get_error_value());
            }
            text += column == range.last.column ? '\n' : '\t';
        }
    }
    return text;
}

} // namespace

SheetText readXlsx(const QString &path, const QString &wanted)
{
    if (const qint64 size = QFileInfo(path).size(); size > limits::fileBytes)
        throw Error(
            Tr::tr("The file has %1 bytes; the limit is %2.").arg(grouped(size), grouped(limits::fileBytes)));
    try {
        sheets::document book(sheetSize);
        sheets::import_factory factory(book);
        factory.set_recalc_formula_cells(false);
        factory.set_formula_error_policy(sheets::formula_error_policy_t::skip);
        orcus::orcus_xlsx(&factory).read_file(QFile::encodeName(path).toStdString());

        SheetText result;
        for (int index = 0; index < int(book.get_sheet_count()); ++index) {
            result.sheets << QString::fromUtf8(book.get_sheet_name(index));
            if (wanted.isEmpty() ? result.text.isEmpty() : wanted == result.sheets.last()) {
                result.sheet = result.sheets.last();
                result.text = sheetText(book, *book.get_sheet(index));
            }
        }
        if (result.sheet.isEmpty())
            throw Error(
                Tr::tr("There is no sheet %1. The sheets are: %2.").arg(wanted, result.sheets.join(", ")));
        return result;
    } catch (const Error &) {
        throw;
    } catch (const std::exception &error) {
        throw Error(
            Tr::tr("It cannot be read as an .xlsx workbook: %1").arg(QString::fromUtf8(error.what())));
    }
}

} // namespace rowcall
