#include "views/grid/import_fields.h"

#include "model/data/error.h"
#include "model/data/value_text.h"
#include "views/support/dialog.h"
#include "views/support/disclosure.h"

#include <QComboBox>
#include <QSpinBox>

namespace rowcall {

namespace {

constexpr int unsaidNumber = -1;
constexpr int largestRowNumber = 10'000;

QGridLayout *makeFieldGrid(int fieldsPerRow)
{
    auto *grid = new QGridLayout;
    grid->setContentsMargins({});
    grid->setSpacing(theme::small);
    for (int column = 0; column < fieldsPerRow; ++column)
        grid->setColumnStretch(column, 1);
    return grid;
}

} // namespace

ImportFields::ImportFields(int fieldsPerRow, qsizetype shownCount)
    : m_fieldsPerRow(fieldsPerRow)
    , m_shownCount(shownCount)
    , m_shown(makeFieldGrid(fieldsPerRow))
    , m_folded(makeFieldGrid(fieldsPerRow))
    , m_heading(
          new Disclosure(shownCount > 0 ? tr("More options") : tr("How to read the file"), holding(m_folded)))
{
    setLayout(column({holding(m_shown), m_heading}, 0, shownCount > 0 ? theme::small : 0));
    for (const ImportSetting &setting : importSettings()) {
        m_fields << makeField(setting);
        m_fields.last()->setToolTip(setting.help);
        labelled(setting.label, m_fields.last())->setParent(this);
        m_fields.last()->parentWidget()->hide();
    }
}

QWidget *ImportFields::makeField(const ImportSetting &setting)
{
    if (setting.form == ImportSetting::Number && setting.answers.isEmpty()) {
        auto *number = new QSpinBox;
        number->setRange(unsaidNumber, largestRowNumber);
        number->setSpecialValueText(setting.unsaidLabel);
        connect(number, &QSpinBox::valueChanged, this, [this, key = setting.key](int value) {
            emit edited(key, value == unsaidNumber ? QString() : QString::number(value));
        });
        return number;
    }
    auto *box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(box, &QComboBox::activated, this,
            [this, box, key = setting.key] { emit edited(key, box->currentData().toString()); });
    return box;
}

void ImportFields::present(const QString &path, const JsonObject &options)
{
    m_options = options;
    if (std::exchange(m_format, formatOfFile(path)) != formatOfFile(path))
        arrange(path);
    QStringList said;
    for (qsizetype index = 0; const ImportSetting &setting : importSettings()) {
        if (index >= m_shownCount && options.contains(setting.key))
            said << setting.label;
        showValue(setting, m_fields[index++]);
    }
    m_heading->setSummary(said.join(", "));
}

void ImportFields::setSheets(const QStringList &sheets)
{
    if (std::exchange(m_sheets, sheets) != sheets)
        showValue(importSettings().first(), m_fields.first());
}

void ImportFields::showValue(const ImportSetting &setting, QWidget *field) const
{
    const QSignalBlocker quiet(field);
    const Value given = m_options.value(setting.key);
    const QString value = given.isNull() ? QString() : toText(given);
    if (auto *number = qobject_cast<QSpinBox *>(field)) {
        if (const int wanted = value.isEmpty() ? unsaidNumber : value.toInt(); wanted != number->value())
            number->setValue(wanted);
        return;
    }
    auto *box = static_cast<QComboBox *>(field);
    box->clear();
    box->addItem(setting.unsaidLabel, QString());
    for (const auto &[word, label] : setting.answers)
        box->addItem(label, word);
    for (const QString &sheet : setting.key == "sheet" ? m_sheets : QStringList())
        box->addItem(sheet, sheet);
    if (box->findData(value) < 0)
        box->addItem(value, value);
    box->setCurrentIndex(box->findData(value));
}

void ImportFields::arrange(const QString &path)
{
    for (const QWidget *field : std::as_const(m_fields)) {
        m_shown->removeWidget(field->parentWidget());
        m_folded->removeWidget(field->parentWidget());
    }
    for (qsizetype index = 0; index < m_fields.size(); ++index) {
        QWidget *field = m_fields[index]->parentWidget();
        QGridLayout *grid = index < m_shownCount ? m_shown : m_folded;
        const bool applies = importSettings()[index].appliesTo(path);
        if (applies)
            grid->addWidget(field, grid->count() / m_fieldsPerRow, grid->count() % m_fieldsPerRow);
        field->setVisible(applies);
    }
}

} // namespace rowcall
