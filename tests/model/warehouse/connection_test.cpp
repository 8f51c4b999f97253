#include "model/data/files.h"
#include "model/data/json.h"
#include "model/data/value_text.h"
#include "model/warehouse/odbc/connection_string.h"
#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QTcpServer>

namespace rowcall::test {

class ConnectionTest : public QObject
{
    Q_OBJECT

    std::optional<PostgresServer> m_server;

    static ServerSettings described(const QString &id, const QString &json)
    {
        return {id, JsonObject(parseJson(json.toUtf8()))};
    }

    ServerSettings withoutVariable(const QString &id) const
    {
        ServerSettings settings = m_server->settings(id);
        settings.json.remove(ServerSettings::variableKey);
        return settings;
    }

private slots:
    void initTestCase() { m_server.emplace(); }

    void aSecretComesFromItsVariableAndGoesNowhere()
    {
        Sandbox box;
        box.add(m_server->settings("pg"));
        box.add(m_server->settings("odbc"));
        box.save(on("odbc", on("pg", box.loopJob("SELECT 1 AS n UNION SELECT 0 ORDER BY 1", "SELECT 1 / :n"),
                               "lookup")));
        box.close();
        const Answer answer = callIn(box.folder(), {"run", "job", "--json"});
        QCOMPARE(answer.iterations("state"), "failed success");
        QVERIFY(!(answer.out + answer.err).contains("s3cr"));
        QCOMPARE(filesHolding(box.folder(), "s3cr"), QStringList());
        QCOMPARE(callIn(box.folder(),
                        {"sql", "--warehouse", "odbc", "--json", "SELECT 'Zürich 🏔' AS a, 1.50 AS b"})
                     .out,
                 "[{\"a\":\"Zürich 🏔\",\"b\":1.50}]\n");

        ServerSettings unset = m_server->settings("pg");
        unset.json.setText(ServerSettings::variableKey, "ROWCALL_NOT_SET");
        box.add(unset);
        VERIFY_FAILS(box.sql("SELECT 1", "pg"), "ROWCALL_NOT_SET, which is not set");
    }

    void workersThatReachTheKeychainTogetherAllGetAnAnswer()
    {
        Sandbox box;
        box.add(withoutVariable("pg"));
        box.save(on("pg", box.loopJob("FROM range(8)", "SELECT 1", 8)));
        box.close();
        // Only the first requests of a process can meet in this way, and not every time.
        for (int round = 0; round < 60; ++round)
            QCOMPARE(callIn(box.folder(), {"run", "job"}).status, 1);
    }

    void withoutAKeychainTheUserIsAskedOnce()
    {
        for (const char *id : {"pg", "odbc"}) {
            Sandbox box;
            box.add(withoutVariable(id));
            VERIFY_FAILS(box.sql("SELECT 1", id), "It needs a secret");
            QStringList answers{"wrong", PostgresServer::password};
            box.workspace().servers().secrets().setPrompt(
                [&answers](const ServerSettings &, bool, const std::stop_token &) {
                    return answers.takeFirst();
                });
            QCOMPARE(
                box.states(box.run(on(id, box.loopJob("SELECT range AS n FROM range(4)", "SELECT :n", 4)))),
                "success success success success");
            QVERIFY(answers.isEmpty());
            box.close();
            QCOMPARE(filesHolding(box.folder(), "s3cr") + filesHolding(QDir::homePath(), "s3cr"),
                     QStringList());
            VERIFY_FAILS(box.sql("SELECT 1", id), "It needs a secret");
        }
    }

    void whoDeclinesIsNotAskedForEachRow()
    {
        Sandbox box;
        box.add(withoutVariable("pg"));
        int questions = 0;
        box.workspace().servers().secrets().setPrompt(
            [&questions](const ServerSettings &, bool, const std::stop_token &) {
                ++questions;
                return QString();
            });
        QCOMPARE(
            box.states(box.run(on("pg", box.loopJob("SELECT range AS n FROM range(3)", "SELECT :n", 2)))),
            "failed failed failed");
        QCOMPARE(questions, 1);
    }

    void aTerminalIsAskedAndTheKeychainRemembers()
    {
        PrivateBus bus;
        bus.startKeyring();
        Sandbox box;
        box.add(withoutVariable("pg"));
        box.close();
        QProcess terminal;
        launchIn(box.folder(), terminal,
                 {"-qec", QString(ROWCALL_PROGRAM) + " sql --warehouse pg 'SELECT 6 * 7'", "/dev/null"},
                 "script");
        QByteArray screen;
        QTRY_VERIFY_WITH_TIMEOUT(screen.append(terminal.readAll()).contains("Password for the warehouse pg"),
                                 20'000);
        terminal.write(QByteArray(PostgresServer::password) + '\n');
        screen += finish(terminal).out.toUtf8();
        VERIFY_CONTAINS(screen, "42");
        QVERIFY(!screen.contains("s3cr"));

        const QStringList call{"sql", "--warehouse", "pg", "SELECT 1"};
        QCOMPARE(callIn(box.folder(), call).status, 0);
        QCOMPARE(filesHolding(box.folder(), "s3cr"), QStringList());

        // The same server under another name stands for one that someone has put into the settings.
        ServerSettings moved = withoutVariable("pg");
        moved.json.setText("host", "localhost");
        box.add(moved);
        box.close();
        VERIFY_CONTAINS(callIn(box.folder(), call).err, "It needs a secret");
    }

    void aSecretInAConnectionStringIsUsedButNeverSavedOrShown()
    {
        Sandbox box;
        ServerSettings settings = withoutVariable("odbc");
        settings.json.setText("connection", "pwd={" + QString(PostgresServer::password).replace('}', "}}")
                                                + "};" + m_server->odbcConnection());
        VERIFY_FAILS(box.add(settings), "seems to hold a secret");
        const auto adding = [&box](const QString &connection) {
            return errorOf([&] {
                box.add(described("other", "{\"type\": \"odbc\", \"connection\": \"" + connection + "\"}"));
            });
        };
        for (const char *leak : {"pqopt={password=x}", "Auth_AccessToken=abc", "Url=https://me:x@host"})
            VERIFY_CONTAINS(adding(leak), "seems to hold a secret");
        QCOMPARE(adding("UID=IAM:me@example.com;CAN_HANDLE_EXP_PWD=1;UseToken=false"), "(no error)");
        QVERIFY(!settings.summary().contains("s3cr"));
        box.write("rowcall.json", "{\"warehouses\": {\"odbc\": " + toText(settings.json.toValue()) + "}}");
        QCOMPARE(box.sql("SELECT 1", "odbc"), "1");
    }

    void aServerThatIsNotThereGivesAClearError()
    {
        Sandbox box;
        ServerSettings settings = m_server->settings("pg");
        settings.json.set("port", Value::integer(unusedPort()));
        box.add(settings);
        VERIFY_FAILS(box.sql("SELECT 1", "pg"), "Cannot connect to the warehouse pg");
        VERIFY_FAILS(box.sql("SELECT 1", "pg"), "Connection refused");

        QTcpServer silent;
        QVERIFY(silent.listen(QHostAddress::LocalHost));
        settings.json.set("port", Value::integer(silent.serverPort()));
        box.add(settings);
        box.save(on("pg", box.loopJob("SELECT range AS n FROM range(200)", "SELECT :n")));
        const StartedRun started = box.workspace().engine().start("job", {});
        QTRY_VERIFY(silent.hasPendingConnections());
        box.workspace().engine().cancel(started.id);
        QCOMPARE(box.waitFor(started).summary.status.state, State::Canceled);
        // One timeout serves all the rows.
        QCOMPARE(box.outputs(box.repair(started.id)).count("timeout expired"), 200);
    }

    void wrongSettingsAreNamed()
    {
        Sandbox box;
        box.write(
            "rowcall.json",
            R"({"warehouses": {"a": {"type": "oracle"}, "b": {"type": "postgresql", "host": "127.0.0.1"}, "c": 5}})");
        VERIFY_FAILS(box.sql("SELECT 1", "a"), "postgresql, odbc, spark");
        VERIFY_FAILS(box.sql("SELECT 1", "b"), "\"database\") is missing");
        VERIFY_FAILS(box.sql("SELECT 1", "c"), "The warehouse c in rowcall.json");
        QCOMPARE(box.sql("SELECT 1"), "1");
        box.add(described("d", R"({"type": "odbc", "connection": "DSN=rowcall_has_none"})"));
        VERIFY_FAILS(box.sql("SELECT 1", "d"), "Data source name not found");
        box.add(described("e", "{\"type\": \"spark\", \"url\": \"sc://127.0.0.1:1\"}"));
        VERIFY_FAILS(box.sql("SELECT 1", "e"), "pip install");
    }

    void anyOdbcAttributeCanBeTheSecret()
    {
        Sandbox box;
        ServerSettings settings = withoutVariable("odbc");
        settings.json.setText("secret_attributes", "UID");
        settings.json.setText("connection", settings.text("connection") + ";Auth_AccessToken=t0k;Password={"
                                                + QString(PostgresServer::password).replace('}', "}}") + '}');
        const QString secret = settings.gatherSecret({});
        QCOMPARE(settings.text("secret_attributes"), "UID, Auth_AccessToken, PWD");
        box.add(settings);
        QVERIFY(!box.read("rowcall.json").contains(QRegularExpression("analyst|t0k|s3cr")));

        Secrets &secrets = box.workspace().servers().secrets();
        secrets.store(settings, "UID=analyst", {});
        VERIFY_FAILS(box.sql("SELECT 1", "odbc"), "no value for Auth_AccessToken");
        secrets.store(settings, secret, {});
        QCOMPARE(box.sql("SELECT current_user", "odbc"), "analyst");

        // A secret is not sent under a name that someone else has put into the settings.
        settings.json.setText("secret_attributes", "PWD");
        QCOMPARE(secrets.of(settings, {}), "");
    }

    void attributesThatLookSecretAreTakenOut()
    {
        const QString open =
            "DSN=a;UseToken=false;TokenUrl=https://a/b;AccessKeyId=A1;Auth_JWT_Key_Path=k.pem";
        for (const char *name :
             {"SecretAccessKey", "Auth_JWT_Key_Passphrase", "Auth_AccessToken", "PRIV_KEY_FILE_PWD"}) {
            ServerSettings settings = odbcSettings("a", open + ';' + name + "={x;y}");
            VERIFY_FAILS(settings.refuseSecrets(), "seems to hold a secret");
            QVERIFY(!settings.summary().contains("x;y"));
            QCOMPARE(settings.gatherSecret({}), "x;y");
            QCOMPARE(settings.text("connection"), open);
            QCOMPARE(settings.secretLabel(), name);
            settings.refuseSecrets();
        }
    }

    void anyTextIsOneValueOfAConnectionString()
    {
        QRandomGenerator random(5);
        const QStringList pieces{"{", "}", ";", "=", " ", "a", "PWD=", "🏔"};
        for (int round = 0; round < 2000; ++round) {
            QString value;
            for (int i = random.bounded(8); i > 0; --i)
                value += pieces[random.bounded(pieces.size())];
            ConnectionString written("Driver={A; B};");
            written.set("Token", value);
            written.set("UID", "me");
            const ConnectionString read(written.text());
            QCOMPARE(read.names(), QStringList({"Driver", "Token", "UID"}));
            QCOMPARE(read.value("token"), value);
        }
    }

    void aDataSourcesDriverGivesItsDialect()
    {
        Sandbox box;
        qputenv("ODBCINI", QDir::home().filePath(".odbc.ini").toUtf8());
        writeTextFile(QDir::home().filePath(".odbc.ini"),
                      "[notes]\nDriver=SQLite3\nDatabase=" + box.folder() + "/n.db\n");
        box.add(odbcSettings("notes", "DSN=notes"));
        QCOMPARE(
            box.sql(
                "CREATE TABLE t ([it's; :x] REAL); CREATE TRIGGER more AFTER INSERT ON t BEGIN UPDATE t SET "
                "[it's; :x] = 'none' WHERE rowid = 2; END; INSERT INTO t VALUES (1.5), (0); SELECT * FROM t",
                "notes"),
            "1.5;none");
        QCOMPARE(odbcSettings("a", "Driver={ODBC Driver 18 for SQL Server}").dialect(), Dialect::TransactSql);
        QCOMPARE(odbcSettings("a", "Driver=Other;Database=mysql").dialect(), Dialect::Unknown);

        box.add(odbcSettings("far", "Driver=SQLite3;Database=" + box.folder() + "/Zürich 東京.db"));
        QCOMPARE(box.sql("CREATE TABLE t (n decimal(5,2)); INSERT INTO t VALUES (2.5), (10); SELECT * FROM t",
                         "far"),
                 "2.5;10.0");
        QVERIFY(QFile::exists(box.folder() + "/Zürich 東京.db"));
    }

    void aSessionsOwnSettingsSpoilNoValue()
    {
        for (const char *id : {"pg", "odbc"}) {
            Sandbox box;
            box.add(m_server->settings(id));
            QCOMPARE(box.sql("SET bytea_output = 'escape'; SELECT '\\x005c7861ff'::bytea", id),
                     "\\x00\\x5Cxa\\xFF");
            QCOMPARE(box.sql("CREATE TEMP TABLE t (at timestamptz); SET TimeZone = 'Asia/Tokyo';"
                             "INSERT INTO t VALUES ('2027-06-01 00:00Z') RETURNING at",
                             id),
                     "2027-06-01T00:00:00Z");
            QCOMPARE(box.sql("CREATE TEMP TABLE t (n int); CREATE TEMP TABLE log (n int); CREATE RULE r AS "
                             "ON INSERT TO t "
                             "DO (INSERT INTO log VALUES (1); INSERT INTO log VALUES (2)); INSERT INTO t "
                             "VALUES (0); TABLE log",
                             id),
                     "1;2");
            const QString outcome =
                errorOf([&] { throw Error(box.sql("SET client_encoding = 'LATIN1'; SELECT chr(233)", id)); });
            VERIFY_CONTAINS(outcome, "has to stay UTF8");
        }
    }

    void odbcLeavesNoStateWithAPooler()
    {
        const PgBouncer pool(*m_server);
        Sandbox box;
        box.add(pool.settings("odbc"));
        const Job job = on("odbc", box.loopJob("SELECT range AS n FROM range(3)",
                                               "SET search_path = nowhere; SELECT :n, current_schema()"));
        QCOMPARE(box.outputs(box.run(job)), "0,NULL | 1,NULL | 2,NULL");
        QCOMPARE(
            box.sql("BEGIN; SET LOCAL search_path = nowhere; CREATE TEMP TABLE t ON COMMIT DROP AS SELECT 1;"
                    "TABLE t; COMMIT",
                    "odbc"),
            "1");

        // An editor's or a notebook's next statement might reach another session.
        VERIFY_FAILS(box.sql("SET search_path = nowhere", "odbc"), "only for one SQL task");
        VERIFY_FAILS(box.workspace().warehouse("odbc").openTaskSession()->runStep(
                         Script("CREATE TEMP TABLE t AS SELECT 1"), {}, {}),
                     "only for one SQL task");
        for (int session = 0; session < 2; ++session)
            QCOMPARE(pool.sql("SELECT current_schema(), to_regclass('t')"), "public,NULL");
    }

    void aPrivateAuthorityIsTrustedOnlyWhenItIsNamed()
    {
        const QString root = m_server->useTls();
        const auto outcomeOf = [this](const QString &host, const QString &mode, const QString &certificate) {
            Sandbox box;
            ServerSettings settings = m_server->settings("pg");
            settings.json.setText("host", host);
            settings.json.setText("sslmode", mode);
            settings.json.setText("sslrootcert", certificate);
            box.add(settings);
            return errorOf([&box] {
                throw Error(box.sql("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()", "pg"));
            });
        };
        QCOMPARE(outcomeOf("localhost", "verify-full", root), "true");
        QCOMPARE(outcomeOf("127.0.0.1", "allow", {}), "false");
        VERIFY_CONTAINS(outcomeOf("127.0.0.1", "verify-full", root), "does not match host name");
        VERIFY_CONTAINS(outcomeOf("localhost", "verify-full", {}), "root certificate");
        VERIFY_CONTAINS(outcomeOf("localhost", "prefer", root), "verify-ca or verify-full");
    }
};

ROWCALL_SUITE(ConnectionTest)

} // namespace rowcall::test

#include "connection_test.moc"
