#include "model/data/error_details.h"

#include "model/data/error_codes.h"
#include "model/data/json.h"
#include "model/data/json_object.h"

#include <QRegularExpression>

namespace rowcall {

namespace {

const QMap<ErrorCode, QString> errorCodeWords{
    {ErrorCode::Constraint, "constraint"},
    {ErrorCode::FailedCheck, "failed_check"},
};

const QMap<Remedy, QString> remedyWords{
    {Remedy::ChooseColumnType, "choose_column_type"},
    {Remedy::ChooseDateOrder, "choose_date_order"},
    {Remedy::ChooseDecimalMark, "choose_decimal_mark"},
    {Remedy::ChooseEncoding, "choose_encoding"},
    {Remedy::ChooseHeaderRow, "choose_header_row"},
    {Remedy::ChooseKey, "choose_key"},
    {Remedy::ChoosePython, "choose_python"},
    {Remedy::GiveSecret, "give_secret"},
    {Remedy::SetUpMail, "set_up_mail"},
};

} // namespace

QByteArray errorDetailsToJson(const ErrorDetails &details)
{
    JsonObject json;
    const auto setText = [&json](const char *key, const QString &text) {
        if (!text.isEmpty())
            json.setText(key, text);
    };
    const auto setNumber = [&json](const char *key, qint64 number, qint64 unknown) {
        if (number != unknown)
            json.set(key, Value::integer(number));
    };
    setText("code", errorCodeWords.value(details.code));
    setText("file", details.place.file);
    setNumber("cell", details.place.cell, 0);
    setNumber("line", details.place.line, 0);
    setNumber("column", details.place.column, 0);
    setNumber("position", details.place.position, -1);
    setText("remedy", remedyWords.value(details.remedy));
    return json.isEmpty() ? QByteArray() : toJson(json.toValue());
}

ErrorDetails errorDetailsFromJson(const QByteArray &json)
{
    if (json.isEmpty())
        return {};
    const JsonObject object(parseJson(json));
    return {errorCodeWords.key(object.text("code")),
            {object.text("file"), int(object.integer("cell")), object.integer("line"),
             int(object.integer("column")), object.integer("position", -1)},
            remedyWords.key(object.text("remedy"))};
}

QString withoutPlace(const QString &message, const ErrorPlace &place)
{
    const QString start = place.text() + ": ";
    return message.startsWith(start) ? message.sliced(start.size()) : message;
}

ErrorPlace placeInFormat1Error(const QString &message)
{
    static const QRegularExpression pattern(R"(\A([^\n,]+)(?:, cell (\d+))?, line (\d+): )");
    const QRegularExpressionMatch match = pattern.match(message);
    return {match.captured(1), match.captured(2).toInt(), match.captured(3).toLongLong()};
}

} // namespace rowcall
