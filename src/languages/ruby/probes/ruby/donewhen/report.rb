# frozen_string_literal: true

module DonewhenProbe
  # Tests replace ENV and mock its methods.
  SET_VARIABLE = ENV.method(:[]=)

  def self.utf8(text)
    text = text.to_s
    is_bytes = [Encoding::BINARY, Encoding::US_ASCII].include?(text.encoding)
    (is_bytes ? text.dup.force_encoding("UTF-8") : text.encode("UTF-8", invalid: :replace, undef: :replace)).scrub
  end

  # The address of an object differs in each run.
  def self.name_of(parts)
    parts.map { |part| utf8(part).strip.gsub(/(?<=:)0x\h{8,}/, "0x") }.reject(&:empty?).join(" > ")
  end

  # The files and tests that a run is narrowed to. Programs that the tests start do not inherit them.
  module Choice
    FILES = ENV.delete("DONEWHEN_RUBY_FILES")&.split("\n")
    KEYS = ENV.delete("DONEWHEN_RUBY_TESTS")&.split&.group_by(&:itself)
    ROOT = DonewhenProbe.utf8(ENV.delete("DONEWHEN_RUBY_ROOT"))

    # The same as `keyOf` in test-keys.ts.
    def self.key_of(name)
      "r#{name.gsub("#{ROOT}/", "").gsub(ROOT, ".").unpack1("H*").to_i(16) % 1_000_000_000_000_037}"
    end

    def self.wants?(name)
      KEYS.nil? || KEYS.key?(key_of(name))
    end

    # Tells the probes in the source which test is running.
    def self.running(name)
      SET_VARIABLE.call("DONEWHEN_TEST", name && key_of(name)) if FILES
    end
  end

  # Writes the lines that runners/records.ts reads.
  module Report
    FOLDER = ENV["DONEWHEN_REPORTS"]
    START = { env: ENV.to_h, cwd: Dir.pwd, load_path: $LOAD_PATH.map(&:to_s), verbose: $VERBOSE }.freeze

    class << self
      # The file stays open, since tests fake the file system. A runner that a test starts is not the project's.
      def open(runner)
        @files ||= {}
        @file = @files[runner] ||= begin
          time = Process.clock_gettime(Process::CLOCK_REALTIME, :millisecond)
          File.open(File.join(FOLDER, "#{runner}-#{time}-#{Process.pid}.jsonl"), "ab")
        end
        SET_VARIABLE.call("DONEWHEN_REPORTS", nil)
        true
      rescue SystemCallError
        false
      end

      def write(record)
        @file&.syswrite("#{json(record)}\n")
      rescue IOError, SystemCallError
        nil
      end

      def load_error(path, error)
        write(path: path, message: "#{error.class}: #{DonewhenProbe.utf8(error.message)}")
      end

      # Ruby keeps no record of its own options, so they are told from what they did.
      def launch(args, folders = [])
        require "rbconfig"
        given = START[:load_path].take_while { |folder| folder != RbConfig::CONFIG["sitelibdir"] }
        options = (given | folders).map { |folder| "-I#{folder}" } + (START[:verbose] ? ["-w"] : [])
        # `bundle exec` loads a Ruby program into its own process.
        bundler = ENV.to_h.select { |name, _| name.b.match?(/\A(?:RUBYOPT|RUBYLIB|BUNDLER?_|GEM_)/) }
        write(launch: { command: RbConfig.ruby, args: options + args, cwd: START[:cwd], env: START[:env].merge(bundler) })
      end

      private

      def json(value)
        case value
        when Hash then "{#{value.compact.map { |name, one| "#{json(name)}:#{json(one)}" }.join(",")}}"
        when Array then "[#{value.map { |one| json(one) }.join(",")}]"
        when Integer then value.to_s
        else "\"#{DonewhenProbe.utf8(value).gsub(/["\\\x00-\x1f]/) { |mark| format("\\u%04x", mark.ord) }}\""
        end
      end
    end
  end
end
