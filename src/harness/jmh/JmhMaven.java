package benchgate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Named;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.BuildSuccess;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/**
 * An extension that makes Maven write the report that modules.h describes. Unlike a plugin that could do so, it needs
 * no download.
 */
@Named("benchgate")
public final class JmhMaven extends AbstractMavenLifecycleParticipant {
    private static final String JMH = "org.openjdk.jmh";

    private final List<String> lines = new ArrayList<>();

    @Override
    public void afterSessionEnd(MavenSession session) throws MavenExecutionException {
        if (session.getProjects() == null)
            return;
        try {
            if (session.getGoals().contains("validate"))
                survey(new File(session.getExecutionRootDirectory()).getCanonicalFile(), session);
            else
                for (MavenProject module : session.getProjects())
                    if (usesJmh(module))
                        describe(module, session);
            Files.write(Paths.get(session.getUserProperties().getProperty("benchgate.report")), lines, UTF_8);
        } catch (IOException failure) {
            throw new MavenExecutionException("cannot report to benchgate", failure);
        }
    }

    private static boolean usesJmh(MavenProject module) {
        return !module.getPackaging().equals("pom") &&
            module.getDependencies().stream().anyMatch(dependency -> dependency.getGroupId().equals(JMH));
    }

    /** Many projects keep their benchmarks out of the reactor, or list them only in a profile. */
    private void survey(File root, MavenSession session) throws IOException {
        List<File> members = new ArrayList<>();
        for (MavenProject module : session.getProjects()) {
            members.add(module.getBasedir().getCanonicalFile());
            if (usesJmh(module))
                lines.add("module\t" + module.getBasedir().getCanonicalPath());
        }
        findOutsiders(root, members);
    }

    private void findOutsiders(File directory, List<File> members) throws IOException {
        File pom = new File(directory, "pom.xml");
        if (!members.contains(directory) && pom.isFile() && new File(directory, "src").isDirectory() &&
            new String(Files.readAllBytes(pom.toPath()), ISO_8859_1).contains(JMH))
            lines.add("outsider\t" + directory);
        File[] children = directory.listFiles(File::isDirectory);
        for (File child : children == null ? new File[0] : children)
            if (!child.getName().matches("\\..*|src|target|node_modules") && !Files.isSymbolicLink(child.toPath()) &&
                !new File(child, ".git").exists())
                findOutsiders(child, members);
    }

    private void describe(MavenProject module, MavenSession session) throws IOException {
        if (!(session.getResult().getBuildSummary(module) instanceof BuildSuccess))
            return;
        String directory = module.getBasedir().getCanonicalPath();
        String own = module.getBuild().getTestOutputDirectory() + ":" + module.getBuild().getOutputDirectory();
        StringBuilder classPath = new StringBuilder(own);
        for (Artifact artifact : module.getArtifacts()) {
            if (isCopyOfAModule(artifact, session)) {
                lines.add(String.join("\t", "installed", directory, artifact.getId()));
                return;
            }
            if (artifact.getArtifactHandler().isAddedToClasspath() && artifact.getFile() != null)
                classPath.append(':').append(artifact.getFile());
        }
        lines.add(String.join("\t", "built", directory, System.getProperty("java.home"), own, classPath));
    }

    private static boolean isCopyOfAModule(Artifact artifact, MavenSession session) {
        for (MavenProject module : session.getAllProjects())
            if (module.getGroupId().equals(artifact.getGroupId()) &&
                module.getArtifactId().equals(artifact.getArtifactId()) && artifact.getFile() != null)
                return artifact.getFile().toPath().startsWith(session.getLocalRepository().getBasedir());
        return false;
    }
}
