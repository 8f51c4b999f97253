#include "model/data/temporal.h"
#include "model/data/value_text.h"
#include "model/table/import/importer.h"
#include "tests/support/foreign_locale.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

#include <locale>

namespace rowcall::test {

class TimeZoneTest : public QObject
{
    Q_OBJECT

    void reopenIn(const QString &zone)
    {
        m_box->close();
        useTimeZone(m_box->folder(), zone);
        m_box->workspace();
    }

    Warehouse &local() { return m_box->workspace().warehouse(localWarehouseId); }

    std::optional<Sandbox> m_box;

private slots:
    void init() { m_box.emplace(); }
    void cleanup() { m_box.reset(); }

    void theTestsRunUnderADecimalCommaFarFromUtc()
    {
        QCOMPARE(std::use_facet<std::numpunct<char>>(std::locale("")).decimal_point(), ',');
        QCOMPARE(std::setlocale(LC_TIME, nullptr), foreignLocale);
        QCOMPARE(QLocale::system().decimalPoint(), ",");
        QVERIFY(QDateTime::currentDateTime().offsetFromUtc() > 12 * 3600);
        QCOMPARE(std::to_string(217.25), "217.250000");
    }

    void aNewWorkspaceHasTheComputersZoneAndAnOldOneUtc()
    {
        VERIFY_CONTAINS(m_box->read("rowcall.json"), R"("time_zone": "Pacific/Chatham")");
        QCOMPARE(m_box->sql("SELECT current_setting('TimeZone')"), foreignTimeZone);
        reopenIn({});
        QCOMPARE(m_box->sql("SELECT current_setting('TimeZone')"), "UTC");
    }

    void anUnknownZoneIsRefused()
    {
        VERIFY_FAILS(reopenIn("Asia/Tokio"), "rowcall.json: There is no time zone “Asia/Tokio”");
        VERIFY_FAILS(reopenIn("Asia/Tokio"), "Did you mean Asia/Tokyo?");
        // PostgreSQL reads the sign of these the other way round.
        for (const char *name : {"UTC+09:00", "JST-9", "EST", "Asia/../../../etc/passwd"})
            VERIFY_FAILS(reopenIn(name), "There is no time zone");
    }

    void duckDbKnowsEveryZoneOnOffer()
    {
        const QStringList known = m_box->sql("SELECT name FROM pg_timezone_names()").split(';');
        QStringList offered = timeZoneNames();
        QVERIFY(offered.contains("UTC") && offered.contains("Asia/Tokyo"));
        offered.removeIf([&known](const QString &name) { return known.contains(name); });
        QCOMPARE(offered, QStringList());
    }

    void theStartTimesPartsAreThoseOfTheZone()
    {
        const auto partsIn = [this](const QString &zone) {
            reopenIn(zone);
            const RunFacts run{.startTime = qint64(parseDateOrTimestamp("2027-06-04 17:00Z")->count())};
            const Job job{
                .parameters = {{"p", "{{job.start_time.iso_date}} {{job.start_time.hour}} "
                                     "{{job.trigger.time.is_weekday}} "
                                     "{{job.start_time.iso_datetime}} {{job.start_time.timestamp_ms}}"}}};
            return toText(jobParameterValues(job, {}, run).front().second);
        };
        QCOMPARE(partsIn("Asia/Tokyo"), "2027-06-05 2 false 2027-06-05T02:00:00.000+09:00 1812128400000");
        QCOMPARE(partsIn({}), "2027-06-04 17 true 2027-06-04T17:00:00.000Z 1812128400000");
    }

    void aRunAndItsSessionAgreeOnToday()
    {
        // At any time, one of these two has another date than UTC.
        for (const char *zone : {"Pacific/Kiritimati", "Pacific/Pago_Pago"}) {
            reopenIn(zone);
            Task task =
                m_box->sqlTask("t", "SELECT epoch_ms(:ms::BIGINT) AT TIME ZONE 'UTC' AS start, "
                                    "start::DATE = :day, current_date = (now() AT TIME ZONE :zone)::DATE");
            task.parameters = {{"ms", "{{job.start_time.timestamp_ms}}"},
                               {"day", "{{job.start_time.iso_date}}"},
                               {"zone", zone}};
            VERIFY_CONTAINS(m_box->output(m_box->run({.tasks = {task}}), "t"), "Z,true,true");
        }
    }

    void typedTimesMeanWhatTheyMeanInSql()
    {
        QRandomGenerator random(7);
        for (const char *zone : {"Europe/Berlin", "America/Sao_Paulo", "Australia/Lord_Howe"}) {
            reopenIn(zone);
            const QDateTime from(QDate(2010, 1, 1), {0, 0}, Qt::UTC);
            Values texts;
            for (const QTimeZone::OffsetData &change :
                 sessionTimeZone().transitions(from, from.addYears(40))) {
                const int near = change.offsetFromUtc + 900 * random.bounded(-5, 6);
                texts.push_back(Value::text(change.atUtc.addSecs(near).toString("yyyy-MM-dd hh:mm:ss")));
            }
            const RowSet rows = local()
                                    .openSession()
                                    ->query("SELECT t, t::TIMESTAMPTZ, (t || 'Z')::TIMESTAMPTZ::TIMESTAMP "
                                            "FROM unnest(:texts) u(t)",
                                            {{"texts", Value::list(texts)}})
                                    .rows;
            QVERIFY(rows.rowCount() > 15);
            for (qsizetype row = 0; row < rows.rowCount(); ++row) {
                const QString text = toText(rows.cell(row, 0));
                QCOMPARE(toText(parseValue(text, Type(Kind::TimestampTz))), toText(rows.cell(row, 1)));
                QCOMPARE(toText(parseValue(text + 'Z', Type(Kind::Timestamp))), toText(rows.cell(row, 2)));
            }
        }
    }

    void importedTimesAreInTheZone()
    {
        reopenIn("Asia/Tokyo");
        m_box->write("bare.csv", "zoned,plain\n2027-06-01 08:00:00,2027-06-01 08:00:00\n");
        m_box->write("offset.csv", "zoned,plain\n2027-06-01T01:00:00+02:00,2027-06-01T01:00:00+02:00\n");
        m_box->write("both.json", R"([{"zoned": "2027-06-01 08:00", "plain": "2027-05-31T23:00:00Z"}])");
        for (const char *file : {"bare.csv", "offset.csv", "both.json"}) {
            m_box->sql("CREATE OR REPLACE TABLE t (zoned TIMESTAMPTZ, plain TIMESTAMP)");
            const ImportTarget target = ImportTarget::named("t", local());
            importRows(*openImport(m_box->folder() + '/' + file, {}, target.columns, local()), target,
                       local());
            QCOMPARE(m_box->sql("FROM t"), "2027-05-31T23:00:00Z,2027-06-01T08:00:00");
        }
    }

    void aNotebookHasTheClockOfItsSession()
    {
        reopenIn("Asia/Tokyo");
        const RunRecord run = m_box->run(m_box->notebookLoopJob(
            "SELECT 1 AS x", "import datetime\nprint(datetime.datetime.fromtimestamp(0))"));
        QCOMPARE(m_box->iterations(run).first().attempt.log.trimmed(), "1970-01-01 09:00:00");
    }
};

ROWCALL_SUITE(TimeZoneTest)

} // namespace rowcall::test

#include "time_zone_test.moc"
