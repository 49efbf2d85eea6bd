# frozen_string_literal: true

module DonewhenProbe
  # Minitest and test-unit, whose tests are methods. Their reporters are left alone, since projects replace those.
  module TestClasses
    LOADER = File.expand_path("../load_tests.rb", __dir__)
    TEST_FILE = %r{(?:/(?:test|spec|tc)_(?!helper)[^/]*|_(?:test|spec))\.rb\z}.freeze
    PLACES = {}.compare_by_identity
    ONE_AT_A_TIME = Thread::Mutex.new

    class << self
      attr_reader :has_started

      def unloaded
        @unloaded ||= []
      end

      # A test belongs to the file that was being loaded when it was made, even if a helper or a mixin has its code.
      def note(owner, method)
        return if has_started

        frames = caller_locations(2)
        top = frames.find { |frame| frame.label.match?(/\A<(?:top \(required\)|main)>/) } or return
        line = frames.find { |frame| frame.path == top.path }.lineno
        (PLACES[owner] ||= {})[method] = [top.absolute_path || top.path, line]
        @helpers ||= helpers if own(top.absolute_path)&.match?(TEST_FILE)
      end

      def start(runner, library)
        return false if has_started || !Report.open(runner)

        @has_started = true
        # A script that starts the tests may have put the project's folders before an installed copy of it.
        folders = $LOAD_PATH.map { |folder| File.expand_path(folder) }.select { |folder| own(folder) }
        Report.launch([LOADER, library, *@helpers], folders)
        true
      end

      def describe(owner, method, title)
        places = PLACES[owner] or return
        file, line = places[method.to_sym] || places[nil]
        return if file.nil? || unloaded.include?(file)

        # A class that is made for a `describe` may have no name, or that of another.
        name = DonewhenProbe.name_of([*DonewhenProbe.utf8(owner.name || owner.superclass.name).split("::"), title])
        { key: "#{owner.object_id} #{method} #{title}".b, name: name, file: file, line: line }
      end

      # The block runs the test. Another that runs inside it is only what this one tests.
      def watch(test, &block)
        return yield if test.nil? || Thread.current.thread_variable_get(:donewhen_test)

        begin
          Thread.current.thread_variable_set(:donewhen_test, true)
          Choice::FILES ? ONE_AT_A_TIME.synchronize { record(test, &block) } : record(test, &block)
        ensure
          Thread.current.thread_variable_set(:donewhen_test, nil)
        end
      end

      # An error while the files load ends the process before the runner starts.
      def report_crash(error)
        return if has_started || RSpecHooks.runner || error.nil? || error.is_a?(SystemExit)

        places = [*error.backtrace&.reverse, *(error.message.lines.first if error.is_a?(SyntaxError))]
        paths = places.map { |place| place.b[/\A(.*?):\d+:/, 1] }.compact.map { |path| File.expand_path(path) }
        file = paths.find { |path| own(path)&.match?(TEST_FILE) && File.file?(path) } or return
        # A plain script of assertions has no runner.
        text = File.binread(file)
        is_unit = defined?(::Test::Unit::TestCase) || text.match?(%r{test[/-]unit})
        return unless is_unit || defined?(::Minitest) || text.match?(/minitest|test_helper/i)

        Report.load_error(file, error) if Report.open(is_unit ? "test-unit" : "minitest")
      end

      private

      def record(test)
        Report.write(test.merge(status: "started"))
        Choice.running(test[:name])
        status, message = yield
        Report.write(test.merge(status: status, message: message))
      ensure
        Choice.running(nil)
      end

      # A test file may count on a helper that the command or another file has loaded.
      def helpers
        $LOADED_FEATURES.select { |path| own(path)&.match?(%r{\A/(?:tests?|specs?)/(?:\w+_)?helper\.rb\z}) }
      end

      # The path from the project's folder, for what is neither outside of it nor an installed gem.
      def own(path)
        folder = Report::START[:cwd].b
        rest = path.b[folder.size..-1] if "#{path}/".b.start_with?("#{folder}/")
        rest unless rest&.match?(%r{\A/(?:\.bundle|vendor)/})
      end
    end

    module Definitions
      def inherited(heir)
        TestClasses.note(heir, nil)
        super
      end

      private

      def method_added(method)
        TestClasses.note(self, method)
        super
      end
    end

    # It joins each class once all is loaded, so that it is outside of whatever wraps `run`.
    module MinitestRun
      # The number that a spec's `it` gets changes when another is put before it.
      def self.describe(owner, method)
        TestClasses.describe(owner, method, DonewhenProbe.utf8(method).sub(/\Atest_\d{4,}_/, ""))
      end

      def run(*)
        result = nil
        TestClasses.watch(MinitestRun.describe(self.class, name)) do
          result = super
          faults = (result.respond_to?(:failures) ? result : self).failures
          fault = faults.find { |one| !one.is_a?(::Minitest::Skip) }
          fault ? ["failed", fault.message] : [faults.empty? ? "passed" : "skipped"]
        end
        result
      end
    end

    module MinitestChoice
      def runnable_methods
        super.select do |method|
          test = MinitestRun.describe(self, method)
          test && Choice.wants?(test[:name])
        end
      end
    end

    module MinitestStart
      # Every test is loaded by now, and Rails has yet to fork its workers.
      def init_plugins(*)
        result = super
        if TestClasses.start("minitest", "minitest/autorun")
          owners = ::Minitest::Runnable.runnables.select { |owner| PLACES.key?(owner) }
          owners.each do |owner|
            owner.prepend(MinitestRun)
            owner.singleton_class.prepend(MinitestChoice) if Choice::FILES
          end
          MinitestStart.number_twins(owners)
        end
        result
      end

      # Those that share a name and a line are numbered in the order in which they were made.
      def self.number_twins(owners)
        tests = owners.flat_map { |one| PLACES[one].keys.grep(/\Atest_/).map { |name| MinitestRun.describe(one, name) } }
        twins = tests.compact.group_by { |test| test.values_at(:file, :name) }.values.select { |same| same.size > 1 }
        twins.flatten.each { |test| Report.write(test.merge(status: "skipped")) if Choice.wants?(test[:name]) }
      end
    end

    module UnitRun
      def run(result, *)
        TestClasses.start("test-unit", "test/unit")
        title = respond_to?(:local_name) ? local_name : method_name
        test = TestClasses.describe(self.class, method_name, DonewhenProbe.utf8(title).sub(/\Atest: /, ""))
        return if Choice::FILES && !(test && Choice.wants?(test[:name]))

        # Newer versions pass a context that holds the result.
        faults = (result.respond_to?(:run_context) ? result.result : result).faults
        TestClasses.watch(test) do
          known = faults.size
          super
          own = faults.drop(known).select { |fault| fault.test_name == name && fault.label != "Notification" }
          fault = own.find { |one| %w[Failure Error].include?(one.label) }
          fault ? ["failed", fault.message] : [own.empty? ? "passed" : "skipped"]
        end
      end
    end

    BY_CLASS = {
      "Minitest::Runnable" => lambda do |one|
        one.singleton_class.prepend(Definitions)
        ::Minitest.singleton_class.prepend(MinitestStart)
      end,
      "Test::Unit::TestCase" => ->(one) { one.prepend(UnitRun).singleton_class.prepend(Definitions) }
    }.freeze

    at_exit { report_crash($!) }
  end
end
