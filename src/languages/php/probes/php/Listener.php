<?php
// Reads PHPUnit 9 and older.

namespace Donewhen;

use PHPUnit\Framework\AssertionFailedError;
use PHPUnit\Framework\Test;
use PHPUnit\Framework\TestCase;
use PHPUnit\Framework\TestFailure;
use PHPUnit\Framework\TestListener;
use PHPUnit\Framework\TestSuite;
use PHPUnit\Framework\Warning;

/** Only a printer is told that a run with no tests has ended. */
final class Listener extends \PHPUnit\Util\Printer implements TestListener
{
    private $report;
    private $command;
    private $suiteName = '';
    private $last;
    private $strict = [];

    public function __construct(Report $report)
    {
        $this->report = $report;
    }

    /** Returns the path of the configuration. */
    public function attach(): ?string
    {
        foreach (debug_backtrace() as $frame) {
            if (($frame['object'] ?? null) instanceof \PHPUnit\TextUI\Command) {
                $this->command = $frame['object'];
            }
        }
        // The same tests have to run each time.
        $stops = ['stopOnDefect', 'stopOnError', 'stopOnFailure', 'stopOnWarning', 'stopOnRisky'];
        $arguments = $this->setArguments(['listeners' => [$this]] + array_fill_keys($stops, false));
        $configuration = $arguments['configuration'] ?? null;
        foreach (['failOnRisky', 'failOnWarning'] as $name) {
            $this->strict[$name] = $arguments[$name] ?? Start::setting($configuration, $name) === 'true';
        }
        return $configuration;
    }

    public function runOnly(array $files): void
    {
        $suite = new TestSuite();
        $suite->addTestFiles($files);
        $this->setArguments(['test' => $suite]);
        $this->findLostRows($suite);
    }

    /** What stands in for the rows has no name that a filter would let through. */
    private function findLostRows(TestSuite $suite): void
    {
        foreach ($suite->tests() as $test) {
            if ($test instanceof TestSuite) {
                $this->findLostRows($test);
            } elseif ($test instanceof \PHPUnit\Framework\ErrorTestCase) {
                $this->lostRows($suite->getName(), $test->getMessage());
            }
        }
    }

    private function lostRows(string $suiteName, string $message): void
    {
        $class = explode('::', $suiteName)[0];
        if (class_exists($class, false)) {
            $this->report->lostRowsOf($class, $message);
        }
    }

    private function setArguments(array $values): array
    {
        return (function () use ($values): array {
            return $this->arguments = $values + $this->arguments;
        })->call($this->command);
    }

    /** Null for what PHPUnit runs only to show a message. */
    private function describe(Test $test): ?array
    {
        if ($test instanceof \PHPUnit\Runner\PhptTestCase) {
            return Report::script($test->getName());
        }
        if (!$test instanceof TestCase || preg_match('/^PHPUnit\\\\Framework\\\\(?:Error|Warning)TestCase$/', get_class($test))) {
            return null;
        }
        if (preg_match('/^PHPUnit\\\\Framework\\\\(?:Skipped|Incomplete)TestCase$/', get_class($test))) {
            $parts = explode('::', $test->getName(false));
            return count($parts) === 2 && class_exists($parts[0], false) ? Report::method(...$parts) : null;
        }
        // Its failure is shown as a test that no other run has.
        if ($test->getName(false) === 'tearDownAfterClass') {
            return $this->last;
        }
        return Report::method(get_class($test), $test->getName(false), $test->dataName() === '' ? null : $test->dataName());
    }

    private function note(Test $test, string $status, \Throwable $cause): void
    {
        $message = $status === 'failed' ? TestFailure::exceptionToString($cause) : '';
        if ($described = $this->describe($test)) {
            $this->report->note($described, $status, $message);
        } elseif ($test instanceof \PHPUnit\Framework\ErrorTestCase) {
            $this->lostRows($this->suiteName, $message);
        }
    }

    public function startTestSuite(TestSuite $suite): void
    {
        $this->report->loaded(count($suite));
        $this->suiteName = $suite->getName();
    }

    public function endTestSuite(TestSuite $suite): void
    {
    }

    public function flush(): void
    {
        $this->report->loaded(0);
    }

    public function startTest(Test $test): void
    {
        if ($this->last = $this->describe($test)) {
            $this->report->start($this->last);
        }
    }

    public function endTest(Test $test, float $time): void
    {
        if ($this->last) {
            $this->report->finish($this->last);
        }
    }

    public function addError(Test $test, \Throwable $t, float $time): void
    {
        $this->note($test, 'failed', $t);
    }

    public function addFailure(Test $test, AssertionFailedError $e, float $time): void
    {
        $this->note($test, 'failed', $e);
    }

    public function addWarning(Test $test, Warning $e, float $time): void
    {
        if ($this->strict['failOnWarning']) {
            $this->note($test, 'failed', $e);
        }
    }

    public function addRiskyTest(Test $test, \Throwable $t, float $time): void
    {
        if ($this->strict['failOnRisky']) {
            $this->note($test, 'failed', $t);
        }
    }

    public function addIncompleteTest(Test $test, \Throwable $t, float $time): void
    {
        $this->note($test, 'skipped', $t);
    }

    public function addSkippedTest(Test $test, \Throwable $t, float $time): void
    {
        // When the set-up of a class throws, only its first test is given the error.
        $this->note($test, strpos($t->getMessage(), 'because of an error in hook method') ? 'failed' : 'skipped', $t);
    }
}
