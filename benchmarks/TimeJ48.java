import java.io.FileReader;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Scanner;
import weka.classifiers.trees.J48;
import weka.core.Instances;

/** For each ARFF file named on standard input, prints a warm J48's leaves and median seconds to fit. */
public class TimeJ48 {
    public static void main(String[] arguments) throws Exception {
        var clock = ManagementFactory.getThreadMXBean();
        for (var files = new Scanner(System.in); files.hasNextLine(); ) {
            var data = new Instances(new FileReader(files.nextLine()));
            data.setClassIndex(data.numAttributes() - 1);
            var tree = new J48();
            var times = new long[Math.max(6, Math.min(200, 200_000 / data.numInstances()))];
            for (int i = 0; i < times.length; i++) {
                long start = clock.getCurrentThreadCpuTime();
                tree.buildClassifier(data);
                times[i] = clock.getCurrentThreadCpuTime() - start;
            }
            var warm = Arrays.copyOfRange(times, times.length / 2, times.length);
            Arrays.sort(warm);
            System.out.println((int) tree.measureNumLeaves() + " " + warm[warm.length / 2] / 1e9);
        }
    }
}
