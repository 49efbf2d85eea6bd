<?php
// Reads PHPUnit 10 and later: https://docs.phpunit.de/en/11.5/events.html

namespace Donewhen;

use PHPUnit\Event\Code\Test;
use PHPUnit\Event\Event;
use PHPUnit\Event\Facade;
use PHPUnit\TextUI\Configuration\Registry;

final class Tracer implements \PHPUnit\Event\Tracer\Tracer
{
    /** By each setting that makes it fail the run, where PHPUnit lists what a test triggered. */
    private const ISSUES = [
        'failOnWarning' => ['warnings', 'phpWarnings'],
        'failOnNotice' => ['notices', 'phpNotices'],
        'failOnDeprecation' => ['deprecations', 'phpDeprecations'],
    ];

    private $report;
    private $suite;
    /** By PHPUnit's id. */
    private $passed = [];

    public function __construct(Report $report)
    {
        $this->report = $report;
    }

    /** Returns the path of the configuration. */
    public function attach(): ?string
    {
        method_exists(Facade::class, 'instance') ? Facade::instance()->registerTracer($this) : Facade::registerTracer($this);
        $configuration = Registry::get();
        self::keepGoing($configuration);
        return $configuration->hasConfigurationFile() ? $configuration->configurationFile() : null;
    }

    /** The same tests have to run each time, and no option undoes `stopOnFailure`. */
    private static function keepGoing(object $configuration): void
    {
        $class = new \ReflectionClass($configuration);
        $copy = $class->newInstanceWithoutConstructor();
        foreach ($class->getProperties() as $property) {
            $value = $property->getValue($configuration);
            if (preg_match('/^stopOn(?:Defect|Error|Failure)$/', $property->name)) {
                $value = is_int($value) ? 0 : false;
            }
            $property->setValue($copy, $value);
        }
        (new \ReflectionClass(Registry::class))->setStaticPropertyValue('instance', $copy);
    }

    public function trace(Event $event): void
    {
        switch (substr(get_class($event), strlen('PHPUnit\Event\\'))) {
            case 'TestRunner\ExecutionStarted':
                $this->report->loaded($event->testSuite()->count());
                break;
            case 'TestSuite\Started':
                $this->suite = $event->testSuite();
                break;
            case 'TestSuite\Skipped':
                $this->noteAll($event->testSuite(), 'skipped');
                break;
            case 'Test\BeforeFirstTestMethodErrored':
            case 'Test\BeforeFirstTestMethodFailed':
                $this->noteAll($this->suite, 'failed', $event->throwable()->description());
                break;
            case 'Test\PhpunitErrorTriggered':
                if ($event->test()->isTestMethod()) {
                    $this->report->lostRowsOf($event->test()->className(), $event->message());
                }
                break;
            case 'Test\PreparationStarted':
                $this->report->start(self::describe($event->test()));
                break;
            case 'Test\Passed':
                $this->passed[$event->test()->id()] = self::describe($event->test());
                break;
            case 'Test\Failed':
            case 'Test\Errored':
                unset($this->passed[$event->test()->id()]);
                $this->report->note(self::describe($event->test()), 'failed', self::failureOf($event));
                break;
            case 'Test\Skipped':
            case 'Test\MarkedIncomplete':
                $this->report->note(self::describe($event->test()), 'skipped');
                break;
            case 'Test\Finished':
                $this->report->finish(self::describe($event->test()));
                break;
            case 'Application\Finished':
                if ($event->shellExitCode() !== 0) {
                    $this->noteIssues();
                }
        }
    }

    private static function describe(Test $test): array
    {
        if (!$test->isTestMethod()) {
            return Report::script($test->file());
        }
        $data = $test->testData();
        $row = $data->hasDataFromDataProvider() ? $data->dataFromDataProvider()->dataSetName() : null;
        return Report::method($test->className(), $test->methodName(), $row);
    }

    private static function failureOf(Event $event): string
    {
        return $event->throwable()->description() . $event->throwable()->stackTrace();
    }

    private function noteAll(object $suite, string $status, string $message = ''): void
    {
        foreach ($suite->tests() as $test) {
            $this->report->note(self::describe($test), $status, $message);
        }
    }

    /** The test of a fix for a warning passes on the old code, and only a setting makes the run red. */
    private function noteIssues(): void
    {
        $result = \PHPUnit\TestRunner\TestResult\Facade::result();
        $causes = [];
        foreach (self::ISSUES as $setting => $lists) {
            foreach (self::isOn($setting) && method_exists($result, $lists[0]) ? $lists : [] as $list) {
                foreach ($result->$list() as $issue) {
                    $causes += array_fill_keys(array_keys($issue->triggeringTests()), $issue->description());
                }
            }
        }
        foreach (self::isOn('failOnRisky') ? $result->testConsideredRiskyEvents() : [] as $id => $events) {
            $causes[$id] = $events[0]->message();
        }
        foreach (array_intersect_key($causes, $this->passed) as $id => $message) {
            $this->report->note($this->passed[$id], 'failed', $message);
        }
    }

    private static function isOn(string $setting): bool
    {
        $has = static function (string $name): bool {
            return method_exists(Registry::get(), $name) && Registry::get()->$name();
        };
        return ($has($setting) || $has('failOnAllIssues')) && !$has('doNot' . ucfirst($setting));
    }
}
