#include "model/run/files_executor.h"

#include "model/data/value_text.h"
#include "model/table/file_list.h"

#include <QDir>

namespace rowcall {

namespace {

class FilesWorker final : public Worker
{
public:
    void run(AttemptCall &call) override
    {
        const Value &pattern = *findValue(call.parameters, "pattern");
        // The working folder is the workspace's.
        const RowSet files =
            listFiles(toCellText(pattern).value_or(QString()), QDir::currentPath(), call.stop);
        call.output = TaskOutput::of(files, Tr::tr("%Ln file(s)", nullptr, files.rowCount()));
    }
};

} // namespace

std::unique_ptr<Worker> FilesExecutor::createWorker()
{
    return std::make_unique<FilesWorker>();
}

} // namespace rowcall
