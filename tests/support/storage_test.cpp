// Hashes, envelopes, files and the disk cache.
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <thread>

#include "harness/environment.hpp"
#include "harness/files.hpp"
#include "support/disk_cache.hpp"
#include "support/envelope.hpp"
#include "support/file.hpp"
#include "support/hash.hpp"
#include "support/module.hpp"

namespace treadle::support {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Digest, IsXxh3With128Bits) {
  EXPECT_EQ(digest(""), "99aa06d3014798d86001c324468d497f");
  EXPECT_EQ(digest("abc"), "06b05ab6733a618578af5f94892f3950");
}

constexpr Envelope kEnvelope{.magic = "sample", .version = 3};

TEST(Envelope, CarriesAnyBytes) {
  for (const std::string& payload : {""s, "a\0\n\xFF"s}) EXPECT_EQ(kEnvelope.open(kEnvelope.seal(payload)), payload);
}

TEST(Envelope, RefusesEveryTruncationAndEveryFlippedBit) {
  const std::string sealed = kEnvelope.seal("payload");
  for (std::size_t index = 0; index < sealed.size(); ++index) {
    EXPECT_THROW(std::ignore = kEnvelope.open(sealed.substr(0, index)), EnvelopeError) << index;
    for (int bit = 0; bit < 8; ++bit) {
      std::string damaged = sealed;
      damaged[index] ^= 1 << bit;
      EXPECT_THROW(std::ignore = kEnvelope.open(damaged), EnvelopeError) << index;
    }
  }
}

TEST(Envelope, NamesAnotherVersion) {
  const std::string later = Envelope{.magic = "sample", .version = 4}.seal("payload");
  EXPECT_THAT([&] { return kEnvelope.open(later); }, ThrowsMessage<EnvelopeError>(HasSubstr("format 4")));
}

TEST(File, OnlyRegularFilesAreRead) {
  const test::TemporaryFolder folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_EQ(readFile(folder.write("file", "a\0b"s)), "a\0b"s);
  EXPECT_EQ(readFile(folder / "absent"), std::nullopt);
  EXPECT_EQ(readFile(folder / "pipe"), std::nullopt);
  EXPECT_EQ(readFile(folder.path()), std::nullopt);
}

TEST(Module, AProgramFindsItsOwnDirectory) {
  EXPECT_EQ(moduleDirectory(), fs::canonical(test::buildPath("tests/bin")));
}

class DiskCacheTest : public testing::Test {
 protected:
  [[nodiscard]] std::ptrdiff_t fileCount() const {
    return std::ranges::count_if(fs::directory_iterator(directory), [](const fs::path& path) {
      return !path.filename().string().starts_with("treadle-tally");
    });
  }

 public:
  test::TemporaryFolder folder;
  std::string directory = folder / "below/cache";
  DiskCache cache{directory};
  std::string key = digest("key");
  std::string entry = directory + '/' + key;
};

TEST_F(DiskCacheTest, KeepsValuesInAPrivateDirectory) {
  EXPECT_EQ(cache.load(key), std::nullopt);
  cache.store(key, "first");
  cache.store(key, "second");
  EXPECT_EQ(DiskCache(directory).load(key), "second");
  EXPECT_EQ(cache.load(digest("other")), std::nullopt);
  EXPECT_EQ(fs::status(directory).permissions(), fs::perms::owner_all);
  EXPECT_EQ(fileCount(), 1);
}

TEST_F(DiskCacheTest, ReadsAnEntryOfFormat1) {
  folder.write("below/cache/" + key,
               "treadle-cache 1 f650eb657b0928be0d2f8d70e32958c5\na4bdf4e564564cf8bbea0d63a05165e3value");
  EXPECT_EQ(cache.load(key), "value");
}

TEST_F(DiskCacheTest, ADamagedEntryIsAMissUntilItIsStoredAgain) {
  cache.store(key, "value");
  fs::resize_file(entry, fs::file_size(entry) - 1);
  EXPECT_EQ(cache.load(key), std::nullopt);
  cache.store(key, "value");
  EXPECT_EQ(cache.load(key), "value");
}

TEST_F(DiskCacheTest, AnEntryUnderAnotherNameIsAMiss) {
  cache.store(key, "value");
  fs::rename(entry, directory + '/' + digest("other"));
  EXPECT_EQ(cache.load(digest("other")), std::nullopt);
}

TEST_F(DiskCacheTest, APlaceThatCannotBeWrittenKeepsNothing) {
  for (const std::string& place : {folder.write("file", "") + "/cache", ""s}) {
    DiskCache(place).store(key, "value");
    EXPECT_EQ(DiskCache(place).load(key), std::nullopt);
  }
}

TEST_F(DiskCacheTest, AFailedWriteLeavesNoFileAndRaisesNoSignal) {
  rlimit limit{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &limit), 0);
  const rlimit small{.rlim_cur = 100, .rlim_max = limit.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
  cache.store(key, std::string(1000, 'x'));
  setrlimit(RLIMIT_FSIZE, &limit);
  EXPECT_EQ(fileCount(), 0);
}

TEST_F(DiskCacheTest, TheLeastRecentlyUsedGoAtTheLimit) {
  const DiskCache small(directory, std::uint64_t{8} * 4096);
  const auto keyOf = [](int number) { return digest(std::to_string(number)); };
  for (int number = 0; number < 8; ++number) {
    small.store(keyOf(number), "one block");
    fs::last_write_time(directory + '/' + keyOf(number),
                        fs::file_time_type::clock::now() - std::chrono::hours(10 - number));
  }
  ASSERT_EQ(fileCount(), 8);
  ASSERT_TRUE(small.load(keyOf(0)));
  small.store(keyOf(8), "one block");
  std::vector<int> kept;
  for (int number = 0; number <= 8; ++number) {
    if (small.load(keyOf(number))) kept.push_back(number);
  }
  EXPECT_THAT(kept, testing::ElementsAre(0, 4, 5, 6, 7, 8));

  for (int number = 9; number < 50; ++number) {
    small.store(keyOf(number), "one block");
    ASSERT_LE(fileCount(), 8);
  }
}

TEST_F(DiskCacheTest, ClearsOnlyItsOwnFiles) {
  cache.store(key, "value");
  const std::string kept = cache.keepForDebugger(key + "/program.cl", "text").value_or("");
  EXPECT_EQ(readFile(kept), "text");
  fs::copy(entry, entry + ".Ab12Cd");
  fs::copy(entry, directory + "/backup");
  folder.write("below/cache/" + digest("foreign"), "named like an entry");
  fs::create_symlink(directory + "/backup", directory + '/' + digest("link"));

  cache.clear();
  std::vector<std::string> left;
  for (const fs::path& path : fs::directory_iterator(directory)) left.push_back(path.filename());
  EXPECT_THAT(left, testing::UnorderedElementsAre("backup", digest("foreign"), digest("link")));
}

TEST_F(DiskCacheTest, ReadersSeeWholeValuesWhileOthersWrite) {
  constexpr std::size_t kBytes = 20000;
  const auto work = [&](char letter) {
    for (int round = 0; round < 50; ++round) {
      cache.store(key, std::string(kBytes, letter));
      const std::string value = cache.load(key).value_or("?");
      ASSERT_EQ(value, std::string(kBytes, value.front()));
    }
  };
  {
    const std::jthread threads[] = {std::jthread(work, 'a'), std::jthread(work, 'b'), std::jthread(work, 'c')};
  }
  EXPECT_EQ(fileCount(), 1);
}

}  // namespace
}  // namespace treadle::support
