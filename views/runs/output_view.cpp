#include "views/runs/output_view.h"

#include "model/data/error_codes.h"
#include "model/data/error_details.h"
#include "model/data/json.h"
#include "model/data/wording.h"
#include "views/code/code_viewer.h"
#include "views/grid/export_action.h"
#include "views/grid/grid_view.h"
#include "views/grid/rows_model.h"
#include "views/runs/file_link.h"
#include "views/support/disclosure.h"
#include "views/support/error_text.h"
#include "views/theme/style.h"

#include <QHeaderView>
#include <QPainter>
#include <QRegularExpression>

namespace rowcall {
namespace {

constexpr int usualTableRows = 12;
constexpr int maxVisibleLines = 24;
constexpr qsizetype maxShownDisplays = 50;
constexpr qsizetype rowsPerFetch = 10'000;
constexpr qsizetype maxErrorLength = 4000;
constexpr qsizetype maxQuotedLineLength = 300;

/// A picture that shrinks with the pane.
class Figure final : public QWidget
{
public:
    explicit Figure(const QByteArray &png)
    {
        m_picture.loadFromData(png, "PNG");
        setAccessibleName(Tr::tr("Figure"));
        QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        policy.setHeightForWidth(true);
        setSizePolicy(policy);
    }

    int heightForWidth(int width) const override { return sizeWithin(width).height(); }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawPixmap(QRect(QPoint(), sizeWithin(width())), m_picture);
    }

private:
    QSize sizeWithin(int width) const
    {
        return m_picture.size().scaled(width, m_picture.height(), Qt::KeepAspectRatio);
    }

    QPixmap m_picture;
};

} // namespace

OutputView::OutputView(Project &project, Commands &commands, bool hasHeadings)
    : m_project(project)
    , m_commands(commands)
    , m_hasHeadings(hasHeadings)
    , m_tableRows(usualTableRows)
    , m_errorBox(new Panel(Tone::DangerFill, {}, theme::radius))
    , m_errorTitle((new Label({}, Tone::Danger, QFont::DemiBold))->wrapped())
    , m_errorPlace(makeButton(tr("Go to the error"), {}, ButtonLook::Link))
    , m_errorLine((new Label)->wrapped())
    , m_errorDetail((new Label)->wrapped())
    , m_errorNote((new Label)->wrapped())
    , m_content(new QWidget)
{
    m_errorTitle->setAccessibleName(tr("Error"));
    m_errorLine->setFont(theme::codeFont());
    m_errorPlace->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_errorPlace->setProperty(Style::startsAtLeft, true);
    m_errorPlace->setFixedHeight(22);
    m_errorBox->setLayout(
        column({m_errorTitle, m_errorPlace, m_errorLine, m_errorDetail, m_errorNote}, theme::medium, 2));
    setLayout(column({m_errorBox, m_content, nullptr}, 0, theme::medium));
    m_errorBox->hide();
    connect(m_errorPlace, &QPushButton::clicked, this, [this] { m_goToError(); });
}

void OutputView::setActions(QWidget *widget)
{
    static_cast<QBoxLayout *>(layout())->insertWidget(1, widget);
}

void OutputView::setTableRoom(int height)
{
    m_tableRows = std::max(usualTableRows, height / theme::rowHeight);
    for (GridView *grid : m_content->findChildren<GridView *>())
        grid->fitHeightToRows(m_tableRows);
}

void OutputView::showAttempt(const AttemptView &attempt)
{
    showError(attempt);
    QWidget *old = std::exchange(m_content, holding(column({}, 0, theme::small)));
    delete layout()->replaceWidget(old, m_content);
    old->hide();
    old->deleteLater();

    QWidget *fileLink = makeFileLink(m_project, attempt.output.values);
    if (fileLink)
        m_content->layout()->addWidget(fileLink);

    const TaskOutput &output = attempt.output;
    // The rows that a check has found explain its message, so they come first.
    const bool isFailedCheck = attempt.errorDetails.code == ErrorCode::FailedCheck;
    if (isFailedCheck)
        addOutput(attempt, tr("Rows that failed the check"));
    if (m_hasHeadings)
        addParameters(attempt.parameters);
    if (!isFailedCheck)
        addOutput(attempt, output.displays.isEmpty() ? tr("Log") : tr("Output"));
    if (m_hasHeadings && !output.values.empty() && !(fileLink && output.values.size() == 1)) {
        addHeading(tr("Task values"));
        addLog(QString::fromUtf8(toIndentedJson(Value::record(output.values))));
    }
    if (!attempt.code.text.isEmpty())
        addCode(attempt.code);
    m_content->setVisible(m_content->layout()->count() > 0);
}

void OutputView::addOutput(const AttemptView &attempt, const QString &heading)
{
    const TaskOutput &output = attempt.output;
    if (!output.displays.isEmpty() || !output.log.isEmpty())
        addHeading(heading);
    qsizetype logShown = 0;
    for (qsizetype i = 0; i < std::min(output.displays.size(), maxShownDisplays); ++i) {
        const Display &display = output.displays[i];
        addLog(output.log.mid(logShown, display.logPosition - logShown));
        logShown = display.logPosition;
        display.png.isEmpty() ? addTable(display.rows, attempt.stored.value(i)) : addFigure(display.png);
    }
    if (output.displays.size() > maxShownDisplays)
        addLog(Tr::tr("[… %Ln more table(s) or figure(s) not shown …]", nullptr,
                      output.displays.size() - maxShownDisplays));
    addLog(output.log.mid(logShown));
}

void OutputView::showError(const AttemptView &attempt)
{
    const ErrorPlace &place = attempt.errorDetails.place;
    const QString message =
        withoutPlace(windowText(Error(attempt.error.left(maxErrorLength), attempt.errorDetails)), place);
    const QString detail = message.section('\n', 1).trimmed();
    const bool hasTraceback = detail.contains("Traceback");
    const bool quotesLine =
        !hasTraceback && place.cell == 0 && place.line > 0 && place.file == attempt.code.path;
    m_errorLine->showText(
        quotesLine ? abridged(attempt.code.text.section('\n', place.line - 1, place.line - 1).trimmed(),
                              maxQuotedLineLength)
                   : QString());
    // A caret points into the line above it, which only works if all characters are equally wide.
    m_errorDetail->setFont(hasTraceback || detail.contains('^') ? theme::codeFont() : theme::font());
    m_errorTitle->setText(message.section('\n', 0, 0));
    m_errorPlace->setText(plainMenuText(place.text()));
    m_errorPlace->setVisible(!place.file.isEmpty());
    m_errorDetail->showText(detail);
    m_errorNote->showText(attempt.errorNote);
    m_errorBox->setVisible(!attempt.error.isEmpty());
    m_goToError = [this, place] {
        const bool isQuery =
            place.file.endsWith(".sql") && !place.file.startsWith(TaskType::notebook().folder + '/');
        m_project.navigator().showLine({isQuery ? Item::Query : Item::Notebook, place.file}, int(place.line),
                                       place.cell);
    };
}

void OutputView::addHeading(const QString &text)
{
    if (!m_hasHeadings)
        return;
    auto *heading = new Label(text, Tone::Text, QFont::DemiBold);
    heading->setContentsMargins(0, m_content->layout()->count() > 0 ? theme::small : 0, 0, 0);
    m_content->layout()->addWidget(heading);
}

void OutputView::addParameters(const QByteArray &json)
{
    const JsonObject parameters = json.isEmpty() ? JsonObject() : JsonObject(parseJson(json));
    if (parameters.isEmpty())
        return;
    RowSet rows({{tr("Key"), Type(Kind::Text)}, {tr("Value"), Type(Kind::Text)}});
    for (const auto &[key, value] : parameters.members())
        rows.append(Values{Value::text(key), value.isNull() ? value : Value::text(toText(value))});
    auto *model = new RowsModel;
    model->setRows(rows);
    auto *grid = new GridView(tr("Parameter values"), model, m_commands);
    grid->horizontalHeader()->hide();
    grid->fitHeightToRows(m_tableRows);
    addHeading(tr("Parameters"));
    m_content->layout()->addWidget(grid);
}

void OutputView::addLog(const QString &text)
{
    if (text.trimmed().isEmpty())
        return;
    CodeEditor *viewer = makeViewer(tr("Log"), Language::Markdown,
                                    shortenedForViewing(text.chopped(text.endsWith('\n') ? 1 : 0),
                                                        tr("[… “rowcall show --json” prints the rest …]")));
    viewer->hideLineNumbers();
    viewer->fitHeightToLines(maxVisibleLines);
    viewer->setFirstVisibleLine(std::max(viewer->lines() - maxVisibleLines, 0));
    m_content->layout()->addWidget(viewer);
}

void OutputView::addTable(const RowSet &rows, const StoredRows &stored)
{
    auto *model = new RowsModel;
    const auto more = [history = m_project.sharedHistory(), stored](qsizetype loaded,
                                                                    const std::stop_token &) {
        return history->results().read(stored, loaded, rowsPerFetch);
    };
    model->setRows(rows, stored.count > rows.rowCount() ? RowsModel::MoreRows(more) : RowsModel::MoreRows());
    auto *grid = new GridView(tr("Output table"), model, m_commands);
    grid->fitHeightToRows(m_tableRows);
    grid->addContextActions({offerExport(m_commands, grid, m_project, *model, [] { return "output"; })});
    connect(model, &GridModel::failed, &m_project.notices(), &NoticeBoard::fail);
    m_content->layout()->addWidget(grid);
    if (const qint64 count = std::max<qint64>(stored.count, rows.rowCount());
        count == 0 || count > usualTableRows)
        m_content->layout()->addWidget(new Label(rowCountText(count), Tone::Muted));
}

void OutputView::addFigure(const QByteArray &png)
{
    m_content->layout()->addWidget(new Figure(png));
}

void OutputView::addCode(const Code &code)
{
    CodeEditor *viewer = makeViewer(tr("Code"), code);
    viewer->fitHeightToLines(maxVisibleLines);
    auto *section = new Disclosure(tr("Code that it ran"), viewer);
    section->setSummary(QFileInfo(code.path).fileName());
    static_cast<QBoxLayout *>(m_content->layout())->addSpacing(theme::small);
    m_content->layout()->addWidget(section);
}

} // namespace rowcall
