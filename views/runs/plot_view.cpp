#include "views/runs/plot_view.h"

#include "model/data/value_text.h"
#include "model/data/wording.h"

#include <QBarCategoryAxis>
#include <QBarSeries>
#include <QBarSet>
#include <QChartView>
#include <QDateTime>
#include <QDateTimeAxis>
#include <QLineSeries>
#include <QScatterSeries>
#include <QValueAxis>

#include <cmath>

namespace rowcall {
namespace {

// Each bar and point is an item of the scene, so more would stall the window.
constexpr qsizetype maxCategories = 100;
constexpr qsizetype maxScatterPoints = 2000;
constexpr qsizetype maxLinePoints = 20'000;
constexpr qsizetype maxLabelLength = 24;
constexpr qsizetype maxCategoryLength = 200;
constexpr int minLevelLabelWidth = 100;
constexpr int roomForVerticalAxis = 120;
constexpr QChar invisibleCharacter(0x200B);

struct Points
{
    QList<QPointF> places;
    QStringList categories; ///< If there are any, each x is an index into them.
    bool isCut = false;
};

/// Qt Charts labels times in the local zone, so they are placed as if they were local.
double positionOf(const Value &value)
{
    if (!value.type().isDateOrTimestamp())
        return toText(value).toDouble();
    const qint64 milliseconds =
        value.kind() == Kind::Date
            ? qint64(value.count()) * 86'400'000
            : qint64(value.count() / (value.kind() == Kind::TimestampNs ? 1'000'000 : 1000));
    const QDateTime utc = QDateTime::fromMSecsSinceEpoch(milliseconds, Qt::UTC);
    return double(QDateTime(utc.date(), utc.time()).toMSecsSinceEpoch());
}

Points pointsOf(const RowSet &rows, const RowOrder &order, const PlotChoice &choice)
{
    const Type &xType = rows.columns().at(choice.x).type;
    const bool hasCategories =
        choice.style == PlotChoice::Bar || !(xType.isNumber() || xType.isDateOrTimestamp());
    const qsizetype limit = hasCategories                      ? maxCategories
                            : choice.style == PlotChoice::Line ? maxLinePoints
                                                               : maxScatterPoints;
    Points points;
    for (const int row : order) {
        const Value x = rows.cell(row, choice.x);
        const Value y = rows.cell(row, choice.y);
        if (y.isNull() || !std::isfinite(positionOf(y))
            || (!hasCategories && (x.isNull() || !std::isfinite(positionOf(x)))))
            continue;
        points.isCut = points.places.size() == limit;
        if (points.isCut)
            break;
        points.places.append(
            {hasCategories ? double(points.categories.size()) : positionOf(x), positionOf(y)});
        if (hasCategories)
            points.categories << abridged(toText(x), maxCategoryLength);
    }
    if (choice.style == PlotChoice::Line)
        std::ranges::stable_sort(points.places, {}, &QPointF::x);
    return points;
}

QAbstractSeries *seriesOf(const Points &points, PlotChoice::Style style)
{
    const QColor accent = theme::color(Tone::Accent);
    if (style == PlotChoice::Bar) {
        auto *set = new QBarSet({});
        for (const QPointF &place : points.places)
            set->append(place.y());
        set->setColor(accent);
        set->setBorderColor(accent);
        auto *bars = new QBarSeries;
        bars->append(set);
        return bars;
    }
    if (style == PlotChoice::Line) {
        auto *line = new QLineSeries;
        line->replace(points.places);
        line->setPen(QPen(accent, 2));
        return line;
    }
    auto *dots = new QScatterSeries;
    dots->replace(points.places);
    dots->setMarkerSize(theme::small);
    dots->setColor(accent);
    dots->setBorderColor(theme::color(Tone::Surface));
    return dots;
}

/// Labels are shortened to their room. Where that is little they lean, and where it is less only some are
/// written.
QBarCategoryAxis *categoryAxisFor(const QStringList &categories, QSize size)
{
    const QFontMetrics metrics(theme::font(QFont::Normal, -1));
    const int room = std::max(int((size.width() - roomForVerticalAxis) / categories.size()), 1);
    const bool fits = room >= minLevelLabelWidth || std::ranges::all_of(categories, [&](const QString &text) {
                          return metrics.horizontalAdvance(text) + theme::small <= room;
                      });
    const int stride = fits ? 1 : (metrics.height() + room - 1) / room;
    const int width = fits ? room - theme::small : size.height() / 4;
    QStringList labels;
    for (const QString &text : categories) {
        // Labels are markup, and an axis drops one that it has already.
        QString label = labels.size() % stride == 0
                            ? metrics.elidedText(text, Qt::ElideMiddle, width).toHtmlEscaped()
                            : QString();
        while (label.isEmpty() || labels.contains(label))
            label += invisibleCharacter;
        labels << label;
    }
    auto *axis = new QBarCategoryAxis;
    axis->append(labels);
    axis->setGridLineVisible(false);
    axis->setLabelsAngle(fits ? 0 : -60);
    axis->setTruncateLabels(false);
    return axis;
}

QAbstractAxis *horizontalAxisFor(const Points &points, const Type &type, QSize size)
{
    if (!points.categories.isEmpty())
        return categoryAxisFor(points.categories, size);
    if (!type.isDateOrTimestamp())
        return new QValueAxis;
    auto *axis = new QDateTimeAxis;
    axis->setFormat(type.kind() == Kind::Date ? "yyyy-MM-dd" : "yyyy-MM-dd HH:mm");
    return axis;
}

void addAxis(QChart &chart, QAbstractAxis *axis, Qt::Alignment side, const QString &title)
{
    axis->setTitleText(abridged(title, 2 * maxLabelLength).toHtmlEscaped());
    axis->setTitleFont(theme::font());
    axis->setTitleBrush(theme::color(Tone::Text));
    axis->setLabelsFont(theme::font(QFont::Normal, -1));
    axis->setLabelsColor(theme::color(Tone::Muted));
    axis->setLinePenColor(theme::color(Tone::StrongBorder));
    axis->setGridLineColor(theme::color(Tone::Border));
    chart.addAxis(axis, side);
    chart.series().first()->attachAxis(axis);
    if (auto *numbers = qobject_cast<QValueAxis *>(axis)) {
        numbers->applyNiceNumbers();
        numbers->setLabelFormat("%.10g");
    }
}

} // namespace

PlotView::PlotView()
    : m_style(new QComboBox)
    , m_x(new QComboBox)
    , m_y(new QComboBox)
    , m_note(new Label({}, Tone::Muted))
    , m_view(new QChartView)
{
    m_style->addItems({tr("Bar"), tr("Line"), tr("Scatter")});
    m_style->setAccessibleName(tr("Kind of plot"));
    m_x->setAccessibleName(tr("Horizontal axis"));
    m_y->setAccessibleName(tr("Vertical axis"));
    for (QComboBox *choice : {m_style, m_x, m_y}) {
        choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        choice->setMaximumWidth(180);
        connect(choice, &QComboBox::activated, this, &PlotView::plot);
    }
    m_view->setAccessibleName(tr("Plot"));
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setRenderHint(QPainter::Antialiasing);
    auto *bar = new Bar(Tone::Surface, {});
    bar->add({m_style, m_y, new Label(tr("by"), Tone::Muted), m_x, m_note, nullptr});
    setLayout(column({bar, m_view}));
}

void PlotView::showRows(const CombinedResult &result, const RowOrder &order)
{
    const Fields &columns = result.rows.columns();
    if (columns != m_rows.columns() && !columns.isEmpty()) {
        const PlotChoice first = PlotChoice::firstFor(result);
        m_x->clear();
        m_y->clear();
        for (int column = 0; column < columns.size(); ++column) {
            m_x->addItem(columns[column].name);
            if (columns[column].type.isNumber())
                m_y->addItem(columns[column].name, column);
        }
        m_style->setCurrentIndex(first.style);
        m_x->setCurrentIndex(first.x);
        m_y->setCurrentIndex(m_y->findData(first.y));
    }
    if (!columns.isEmpty())
        m_rows = result.rows;
    m_order = order;
    plot();
}

void PlotView::plot()
{
    const PlotChoice choice{PlotChoice::Style(m_style->currentIndex()), m_x->currentIndex(),
                            m_y->currentData().toInt()};
    const Points points = m_y->count() == 0 ? Points() : pointsOf(m_rows, m_order, choice);
    m_note->setText(points.places.isEmpty() ? tr("There are no numbers to plot.")
                    : points.isCut          ? tr("Only the first %1 of %2 rows")
                                         .arg(grouped(points.places.size()), grouped(qint64(m_order.size())))
                                   : QString());

    auto *chart = new QChart;
    chart->setBackgroundVisible(false);
    chart->legend()->hide();
    chart->setMargins({0, 0, theme::small, 0});
    if (!points.places.isEmpty()) {
        const Field &x = m_rows.columns().at(choice.x);
        chart->addSeries(seriesOf(points, choice.style));
        addAxis(*chart, horizontalAxisFor(points, x.type, size()), Qt::AlignBottom, x.name);
        addAxis(*chart, new QValueAxis, Qt::AlignLeft, m_y->currentText());
    }
    const std::unique_ptr<QChart> old(m_view->chart());
    m_view->setChart(chart);
    m_view->setBackgroundBrush(theme::color(Tone::Surface));
}

void PlotView::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        plot();
    QWidget::changeEvent(event);
}

} // namespace rowcall
