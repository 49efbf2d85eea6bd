# frozen_string_literal: true

module DonewhenProbe
  # Listens to RSpec's reporter. A formatter of ours would take the place of the default one.
  module RSpecHooks
    # What falsifier.ts puts around an expected value.
    FALSIFIED = /\$donewhen_wrong\[\(|\), __FILE__\]/.freeze

    class << self
      attr_accessor :runner, :configuration, :loading, :is_running

      def unloaded
        @unloaded ||= []
      end

      def plan(examples, reporter)
        @tests = {}.compare_by_identity
        examples.each_with_index { |example, index| @tests[example] = describe(example).merge(key: index) }
        # Those that share a name are numbered in the order in which they were written, and not in which they run.
        twins = @tests.values.group_by { |test| test.values_at(:file, :name) }.values.select { |same| same.size > 1 }
        twins.flatten.each { |test| Report.write(test.merge(status: "skipped")) if Choice.wants?(test[:name]) }
        reporter.register_listener(self, :example_started, :example_passed, :example_failed, :example_pending)
        @tests
      end

      def example_started(notice)
        self.is_running = true
        test = @tests[notice.example] or return
        Report.write(test.merge(status: "started"))
        Choice.running(test[:name])
      end

      def example_passed(notice)
        finish(notice.example, "passed")
      end

      def example_pending(notice)
        finish(notice.example, "skipped")
      end

      def example_failed(notice)
        error = notice.example.execution_result.exception
        finish(notice.example, "failed", "#{error.class}: #{DonewhenProbe.utf8(error&.message).strip}")
      end

      private

      def finish(example, status, message = nil)
        test = @tests[example] or return
        Choice.running(nil)
        Report.write(test.merge(status: status, message: message))
      end

      # A shared example belongs to the file that includes it, since that is the one which runs it.
      def describe(example)
        own = example.metadata
        groups = example.example_group.parent_groups.map(&:metadata)
        file = File.expand_path(own[:rerun_file_path] || groups.last[:file_path], Report::START[:cwd])
        here = [own, *groups].find { |one| File.expand_path(one[:file_path], Report::START[:cwd]) == file }
        title = own[:description].to_s.empty? ? source_of(own) : own[:description]
        name = DonewhenProbe.name_of([*groups.reverse.map { |group| group[:description] }, title])
        { name: name, file: file, line: here && here[:line_number] }
      end

      # RSpec words an example with no description by its last matcher, or by its line where it fails before that.
      # Its own text is the same however it ends and wherever it stands.
      def source_of(metadata)
        path, line = metadata[:block]&.source_location || metadata.values_at(:absolute_file_path, :line_number)
        @sources ||= Hash.new { |all, one| all[one] = DonewhenProbe.utf8(File.binread(one)).gsub(FALSIFIED, "").lines }
        first, *rest = @sources[path][line - 1, 20]
        inner = rest.take_while { |text| text.strip.empty? || text[/\A\s*/].size > first[/\A\s*/].size }
        [first, *inner].map(&:strip).grep_v(/\A#/).join(" ").squeeze(" ").strip[0, 200]
      rescue StandardError
        "example"
      end
    end

    module Runner
      def setup(*)
        return super if RSpecHooks.runner || !Report.open("rspec")

        RSpecHooks.runner = self
        RSpecHooks.configuration = @configuration
        program = File.expand_path($PROGRAM_NAME)
        Report.launch([program, *ARGV]) if File.basename(program) == "rspec"
        super
      end

      def run_specs(groups)
        return super unless equal?(RSpecHooks.runner)

        lists = @world.example_groups.flat_map(&:descendants).map(&:filtered_examples)
        tests = RSpecHooks.plan(lists.flatten, @configuration.reporter)
        lists.each { |list| list.select! { |example| Choice.wants?(tests[example][:name]) } } if Choice::KEYS
        super
      end
    end

    module Configuration
      def files_to_run
        Choice::FILES && equal?(RSpecHooks.configuration) ? Choice::FILES : super
      end

      # The same tests have to run each time, in whatever order.
      def fail_fast
        equal?(RSpecHooks.configuration) ? nil : super
      end

      def load_spec_files
        super
        return unless Choice::FILES && equal?(RSpecHooks.configuration)

        # Among chosen files, one that cannot be loaded does not keep the others from running.
        unloaded = RSpecHooks.unloaded
        return if unloaded.empty? || !(unloaded - Choice::FILES).empty?

        RSpec.world.example_groups.reject! { |group| unloaded.include?(group.metadata[:absolute_file_path]) }
        RSpec.world.wants_to_quit = false
      end

      private

      def load_file_handling_errors(method, file)
        RSpecHooks.loading = method == :load ? file : nil
        super
      ensure
        RSpecHooks.loading = nil
      end
    end

    module Reporter
      # Where a required helper or a hook before the suite fails, no test of the project can run.
      def notify_non_example_exception(error, *)
        if RSpecHooks.runner && !RSpecHooks.is_running
          RSpecHooks.unloaded << (RSpecHooks.loading || Report::START[:cwd])
          Report.load_error(RSpecHooks.unloaded.last, error)
        end
        super
      end
    end

    BY_CLASS = {
      "RSpec::Core::Runner" => ->(one) { one.prepend(Runner) },
      "RSpec::Core::Configuration" => ->(one) { one.prepend(Configuration) },
      "RSpec::Core::Reporter" => ->(one) { one.prepend(Reporter) }
    }.freeze
  end
end
