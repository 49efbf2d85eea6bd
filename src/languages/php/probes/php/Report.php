<?php
// Writes what happens to each test at once, since a fatal error or an exit may come at any time.

namespace Donewhen;

final class Report
{
    private $path;
    private $isNarrowed;
    /** How many tests have yet to start. Null until they are loaded. */
    private $waiting;
    /** The last status of each test. */
    private $statuses = [];
    private $running;

    public function __construct(string $reports, array $launch, array $files)
    {
        $this->path = sprintf('%s/phpunit-%.0f-%d.jsonl', $reports, microtime(true) * 1000, getmypid());
        $this->isNarrowed = $files !== [];
        $this->write(['launch' => $launch]);
        chmod($this->path, 0600);
        // Code that does not load ends the whole run, and takes the tests of every other file with it.
        $lost = count($files) === 1 ? $files[0] : $launch['cwd'];
        register_shutdown_function(function () use ($lost): void {
            $error = error_get_last();
            $isFatal = $error && $error['type'] & (E_ERROR | E_PARSE | E_COMPILE_ERROR | E_USER_ERROR);
            $message = $isFatal ? "{$error['message']} in {$error['file']}:{$error['line']}" : '';
            if ($this->waiting === null || ($isFatal && $this->waiting > 0)) {
                $this->write(['path' => $lost, 'message' => $message]);
            }
            if ($this->running && $isFatal) {
                $this->note($this->running, 'failed', $message);
            }
        });
    }

    /** A test that is inherited, or comes from a trait, stands where the class that runs it does. */
    public static function method(string $class, string $method, $row = null): array
    {
        $owner = new \ReflectionClass($class);
        $own = $owner->hasMethod($method) ? $owner->getMethod($method) : $owner;
        $line = ($own->getFileName() === $owner->getFileName() ? $own : $owner)->getStartLine();
        $name = "$class > $method";
        if ($row !== null) {
            $name .= ' > with data set ' . (is_int($row) ? "#$row" : "\"$row\"");
        }
        return ['name' => $name, 'file' => $owner->getFileName(), 'line' => $line];
    }

    /** A .phpt file is one test. */
    public static function script(string $file): array
    {
        return ['name' => basename($file), 'file' => realpath($file) ?: $file, 'line' => 1];
    }

    public function loaded(int $count): void
    {
        $this->waiting = $this->waiting ?? $count;
    }

    /** The rows of a data provider that throws have no names. */
    public function lostRowsOf(string $class, string $message): void
    {
        $this->write(['path' => (new \ReflectionClass($class))->getFileName(), 'message' => $message]);
    }

    public function start(array $test): void
    {
        $this->running = $test;
        $this->waiting--;
        $this->note($test, 'started');
        if ($this->isNarrowed) {
            putenv('DONEWHEN_TEST=t' . md5($test['name']));
        }
    }

    public function note(array $test, string $status, string $message = ''): void
    {
        $key = "{$test['file']} {$test['name']}";
        $this->statuses[$key] = $status;
        $this->write($test + ['key' => md5($key), 'status' => $status, 'message' => $message]);
    }

    /** A test that nothing was said against has passed, even if PHPUnit calls it risky. */
    public function finish(array $test): void
    {
        if (($this->statuses["{$test['file']} {$test['name']}"] ?? '') === 'started') {
            $this->note($test, 'passed');
        }
        $this->running = null;
        if ($this->isNarrowed) {
            putenv('DONEWHEN_TEST');
        }
    }

    private function write(array $record): void
    {
        @file_put_contents($this->path, json_encode($record, JSON_INVALID_UTF8_SUBSTITUTE) . "\n", FILE_APPEND);
    }
}
