#include "tests/benchmarks/bare_loops.h"

#include "tests/support/servers.h"

#include <QElapsedTimer>
#include <QFile>

#include <array>
#include <duckdb.h>
#include <libpq-fe.h>
#include <thread>

namespace rowcall::test {

double millisecondsOf(const std::function<void()> &work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

double bareLoopMilliseconds(const QString &path, int iterations, QString sql)
{
    const QByteArray text = sql.replace(":kind", "$1").replace(":low", "$2").toUtf8();
    return millisecondsOf([&] {
        duckdb_database database = nullptr;
        duckdb_open(qUtf8Printable(path), &database);
        std::atomic<int> next = 0;
        const auto work = [&] {
            duckdb_connection connection = nullptr;
            duckdb_prepared_statement statement = nullptr;
            duckdb_connect(database, &connection);
            duckdb_prepare(connection, text.constData(), &statement);
            for (int i = next++; i < iterations; i = next++) {
                duckdb_result result;
                duckdb_bind_varchar(statement, 1, ("segment " + std::to_string(i % 1000)).c_str());
                duckdb_bind_int64(statement, 2, i % 300);
                if (duckdb_execute_prepared(statement, &result) != DuckDBSuccess)
                    qFatal("%s", duckdb_result_error(&result));
                duckdb_destroy_result(&result);
            }
            duckdb_destroy_prepare(&statement);
            duckdb_disconnect(&connection);
        };
        std::thread second(work);
        work();
        second.join();
        duckdb_close(&database);
    });
}

namespace {

PGconn *connectBarely(int port)
{
    return PQsetdbLogin("127.0.0.1", std::to_string(port).c_str(), nullptr, nullptr, "postgres", "analyst",
                        PostgresServer::password);
}

} // namespace

double barePostgresCopyMilliseconds(int port, const QString &table)
{
    return millisecondsOf([&] {
        PGconn *connection = connectBarely(port);
        PQclear(PQexec(connection, qUtf8Printable("COPY " + table + " TO STDOUT (FORMAT binary)")));
        for (char *data = nullptr; PQgetCopyData(connection, &data, 0) > 0;)
            PQfreemem(data);
        PQfinish(connection);
    });
}

double barePostgresLoopMilliseconds(int port, int iterations, QString sql)
{
    const QByteArray text = sql.replace(":kind", "$1").replace(":low", "$2").toUtf8();
    std::atomic<int> next = 0;
    const auto work = [&] {
        PGconn *connection = connectBarely(port);
        PQclear(PQprepare(connection, "bare", text.constData(), 0, nullptr));
        for (int i = next++; i < iterations; i = next++) {
            const std::string kind = "segment " + std::to_string(i % 1000);
            const std::string low = std::to_string(i % 300);
            PGresult *result = PQexecPrepared(
                connection, "bare", 2, std::array{kind.c_str(), low.c_str()}.data(), nullptr, nullptr, 0);
            if (PQresultStatus(result) == PGRES_FATAL_ERROR)
                qFatal("%s", PQerrorMessage(connection));
            PQclear(result);
        }
        PQfinish(connection);
    };
    return millisecondsOf([&work] {
        const std::jthread second(work);
        work();
    });
}

double bareStatementsMilliseconds(const QString &path, const QStringList &statements)
{
    QFile::remove(path);
    return millisecondsOf([&] {
        duckdb_database database = nullptr;
        duckdb_connection connection = nullptr;
        duckdb_open(qUtf8Printable(path), &database);
        duckdb_connect(database, &connection);
        for (const QString &statement : statements) {
            if (duckdb_query(connection, qUtf8Printable(statement), nullptr) != DuckDBSuccess)
                qFatal("%s has failed", qUtf8Printable(statement));
        }
        duckdb_disconnect(&connection);
        duckdb_close(&database);
    });
}

} // namespace rowcall::test
